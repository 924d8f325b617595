// Reduces each chunk to a quad, or with MERGED all four of a group, which then share a row. A result
// with one column takes the quad folded.
#include "combine.glsl"
#include "chunks.glsl"
out T result;
shared V partial[256];

void main() {
    findChunk();
    int t = int(gl_LocalInvocationIndex), start = chunk.x * CHUNK + member, last = blocks(width, 4) - 1, y = min(chunk.y, height - 1);
    V all = V(identity);
    if (chunk.y < height && (chunk.x + 1) * CHUNK <= width >> 2) {
        for (int i = 0; i < CHUNK / 64; i++) all = combine(all, load(start + 64 * i, y));
    } else if (chunk.y < height) {
        for (int from = start; from <= last; from += 256) { // four fetches at once, which wait together
            for (int i = 0; i < 4; i++) {
                int q = min(from + 64 * i, last);
                all = combine(all, first(from + 64 * i > last ? 0 : width - 4 * q, load(q, y), identity));
            }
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
        store(result, chunk.x, chunk.y, size(result).x == 1 ? V(fold(all)) : all);
    }
}
