// Merges pairs of sorted runs. A fragment cannot scatter, so each quad searches for its keys.
#include "order.glsl"
uniform int run;
in T keys;
#if INDICES
in int indices;
#endif
layout(quads) out T sorted;
#if INDICES
layout(quads) out int places;
#endif

#define KEY(i) at(keys, i, cell.y)

void main() {
    ivec4 r = runsAround(cell.x, run, size(keys).x), from;
    int k = cell.x - r.x, taken;
    SPLIT(taken, k, KEY, r.x, r.y, r.z, r.w)
    int a = r.x + taken, b = r.z + k - taken;
    T keyA = KEY(a), keyB = KEY(b);
    for (int i = 0; i < 4; i++) {
        bool takeB = b < r.z + r.w && (a >= r.z || BEFORE(keyB, keyA));
        sorted = V(sorted.yzw, takeB ? keyB : keyA);
        from = ivec4(from.yzw, takeB ? b++ : a++);
        T next = KEY(takeB ? b : a);
        if (takeB) keyB = next; else keyA = next;
    }
#if INDICES
    places = ivec4(at(indices, from.x, cell.y), at(indices, from.y, cell.y), at(indices, from.z, cell.y), at(indices, from.w, cell.y));
#endif
}
