// Each group counts its share of a fused vector in shared memory, and stores a row of counts. Few bins are kept in several
// copies, since atomics on one place take turns.
#include "bin.glsl"
#include "squares.glsl"
uniform int width, copyBits;
out int counts;
shared int seen[ROOM];

void main() {
    int t = int(gl_LocalInvocationIndex), count = size(counts).x, quads = blocks(width, 4), share = 32 * blocks(quads, 32 * size(counts).y);
    for (int i = t; i < blocks(count, 4) * 4 << copyBits; i += 256) seen[i] = 0;
    barrier();
    for (int q = txl_group() * share + t, end = min(quads, (txl_group() + 1) * share); q < end; q += 1024) {
        V own[4];
        [[unroll]] for (int i = 0; i < 4; i++) own[i] = load(inSquares(min(q + 256 * i, end - 1)), 0);
        [[unroll]] for (int i = 0; i < 16; i++) {
            int bin = binOf(own[i >> 2][i & 3]), place = q + 256 * (i >> 2);
            if (uint(bin) < uint(count) && place < end && (i & 3) < width - 4 * place) atomicAdd(seen[(bin << copyBits) + (t & (1 << copyBits) - 1)], 1);
        }
    }
    barrier();
    for (int q = t; q < blocks(count, 4); q += 256) {
        ivec4 all = ivec4(0);
        for (int copy = 0; copy < 1 << copyBits; copy++) for (int i = 0; i < 4; i++) all[i] += seen[(4 * q + i << copyBits) + copy];
        store(counts, q, txl_group(), all);
    }
}
