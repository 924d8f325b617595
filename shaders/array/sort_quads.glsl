// Sorts each quad.
#include "order.glsl"
in T keys;
layout(quads) out T sorted;
#if INDICES
layout(quads) out int places;
#else
ivec4 places;
#endif

#define EXCHANGE(a, b, ab, ba, lane) if (lane < count && BEFORE(sorted.b, sorted.a)) { sorted.ab = sorted.ba; places.ab = places.ba; }

void main() {
    int count = size(keys).x - cell.x;
    sorted = quad(keys, cell.x >> 2, cell.y);
    places = cell.x + ivec4(0, 1, 2, 3);
    EXCHANGE(x, y, xy, yx, 1) EXCHANGE(z, w, zw, wz, 3) EXCHANGE(y, z, yz, zy, 2)
    EXCHANGE(x, y, xy, yx, 1) EXCHANGE(z, w, zw, wz, 3) EXCHANGE(y, z, yz, zy, 2)
}
