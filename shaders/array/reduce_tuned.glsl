// Reduces each chunk to a quad, or with MERGED all four of a group, which then share a row.
#include "combine.glsl"
#include "chunks.glsl"
PARTS(OUTPUT_PART)
shared Q partial[256];

#define STORE_PART(i, A, B) store(result##i, chunk.x, chunk.y, all.p##i);

void main() {
    findChunk();
    int t = int(gl_LocalInvocationIndex), start = chunk.x * CHUNK + member, last = blocks(width, 4) - 1;
    Q all = spread(IDENTITY);
    if (chunk.y < height && (chunk.x + 1) * CHUNK <= width >> 2) {
        for (int i = 0; i < CHUNK / 64; i++) all = combine(all, loadAll(start + 64 * i, chunk.y, 0));
    } else if (chunk.y < height) {
        for (int from = start; from <= last; from += 256) { // four fetches at once, which wait together
            for (int i = 0; i < 4; i++) all = combine(all, loadWithin(from + 64 * i, chunk.y));
        }
    }
    partial[t] = all;
    barrier();
    if (t < 32) {
        for (int i = 1; i < 8; i++) all = combine(all, partial[t + 32 * i]);
        partial[t] = all;
    }
    barrier();
#if MERGED
    if (t < 8) {
        for (int i = 1; i < 4; i++) all = combine(all, partial[t + 8 * i]);
        partial[t] = all;
    }
    barrier();
    chunk = ivec2(txl_group(), 0);
#endif
    if (MERGED == 1 ? t == 0 : member == 0) {
        for (int i = 1; i < 8; i++) all = combine(all, partial[t + i]);
        PARTS(STORE_PART)
    }
}
