// As reduce_rows.glsl with runs of 1024 quads. A group computes four cells, with 64 invocations each.
#include "combine.glsl"
out T result;
shared T partial[256];

void main() {
    int t = int(gl_LocalInvocationIndex), across = blocks(size(result).x, 4), y = txl_group() / across, g = txl_group() - y * across;
    int start = g * 4096 + (t >> 6) * 1024 + (t & 63), last = blocks(width, 4) - 1;
    V all = V(identity);
    if (g * 4096 + 4095 < last) {
        for (int i = 0; i < 16; i++) all = combine(all, load(start + 64 * i, y));
    } else {
        for (int q = start, end = min(start + 64 * 15, last); q <= end; q += 64) {
            all = combine(all, first(width - 4 * q, load(q, y), identity));
        }
    }
    partial[t] = fold(all);
    barrier();
    for (int step = 16; step > 0; step >>= 2) {
        if ((t & 63) < step) partial[t] = fold(V(partial[t], partial[t + step], partial[t + 2 * step], partial[t + 3 * step]));
        barrier();
    }
    if (t == 0) store(result, g, y, V(partial[0], partial[64], partial[128], partial[192]));
}
