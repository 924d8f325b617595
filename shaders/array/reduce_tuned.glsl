// Reduces each chunk to a quad, or to an element if the result has one column.
#include "combine.glsl"
#include "chunks.glsl"
out T result;
shared V partial[256];

void main() {
    findChunk();
    int t = int(gl_LocalInvocationIndex), start = chunk.x * CHUNK + member, last = blocks(width, 4) - 1, y = min(chunk.y, height - 1);
    V all = V(identity);
    if ((chunk.x + 1) * CHUNK <= width >> 2) {
        for (int i = 0; i < CHUNK / 64; i++) all = combine(all, load(start + 64 * i, y));
    } else {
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
    if (member == 0) {
        for (int i = 1; i < 8; i++) all = combine(all, partial[t + i]);
        store(result, chunk.x, chunk.y, size(result).x == 1 ? V(fold(all)) : all);
    }
}
