// Sorts the short rows of a fused matrix. An invocation has a quad, and finds the places of its keys by counting those before them.
#include "float_key.glsl"
uniform int width, height;
out T sorted;
#if INDICES
out int places;
#endif
shared uvec4 ranks[256];
shared T keys[1024];
shared int origins[1024];

// A number whose order is the sort's.
uint rankOf(T key) {
#if FLOATING
    uint rank = floatKey(floatBitsToUint(key));
#else
    uint rank = uint(key) ^ (T(-1) < T(0) ? 0x80000000u : 0u);
#endif
    return DESCENDING == 1 ? ~rank : rank;
}

void main() {
    int t = int(gl_LocalInvocationIndex), quads = blocks(width, 4), slot = t / quads, q = t - slot * quads, start = t - q;
    int y = txl_group() * (256 / quads) + slot;
    bool real = slot < 256 / quads && y < height;
    V own = load(q, min(y, height - 1));
    uvec4 rank;
    for (int i = 0; i < 4; i++) rank[i] = 4 * q + i < width ? rankOf(own[i]) : 0xffffffffu; // so padding stays last
    ranks[t] = rank;
    barrier();
    if (real) {
        // A key stays behind its equals in earlier quads, so it counts those that are below its rank plus one.
        // That sum wraps around for the highest rank, which is behind all of them.
        ivec4 place = ivec4(equal(rank, uvec4(0xffffffffu))) * 4 * q;
        for (int other = 0; other < quads; other++) {
            uvec4 them = ranks[start + other], limit = rank + uint(other < q);
            for (int i = 0; i < 4; i++) place += ivec4(lessThan(uvec4(them[i]), limit));
        }
        place += ivec4(0, equal(rank.yzw, rank.xxx)) + ivec4(0, 0, equal(rank.zw, rank.yy)) + ivec4(0, 0, 0, rank.w == rank.z);
        for (int i = 0; i < 4; i++) {
            keys[4 * start + place[i]] = own[i];
            origins[4 * start + place[i]] = 4 * q + i;
        }
    }
    barrier();
    if (!real) return;
    store(sorted, q, y, V(keys[4 * t], keys[4 * t + 1], keys[4 * t + 2], keys[4 * t + 3]));
#if INDICES
    store(places, q, y, ivec4(origins[4 * t], origins[4 * t + 1], origins[4 * t + 2], origins[4 * t + 3]));
#endif
}
