// A prefix sum within chunks of 256 quads, on top of the sum of the chunks before, which ends their
// quads in carries. No group waits for another.
#include "chunks.glsl"
layout(zero) in T carries;
out T result;

// For each part, each quad's sum of those before it in its run of 16; padded to spread over the banks.
shared T before[4 * 280];
shared T runs[4 * 17];

void main() {
    findChunk();
    int start = chunk.x * CHUNK + member, last = blocks(size(result).x, 4) - 1, y = min(chunk.y, size(result).y - 1);
    int slot = 280 * part + member + (member >> 4), t = int(gl_LocalInvocationIndex);
    V own[4];
    for (int i = 0; i < 4; i++) own[i] = load(min(start + 64 * i, last), y);
    T carry = at(carries, 4 * chunk.x - 1, y);
    for (int i = 0; i < 4; i++) {
        own[i].y += own[i].x;
        own[i].z += own[i].y;
        own[i].w += own[i].z;
        before[slot + 68 * i] = own[i].w;
    }
    barrier();
    if (member < 16) {
        T sum = T(0);
        for (int i = 0; i < 16; i++) {
            T next = before[280 * part + 17 * member + i];
            before[280 * part + 17 * member + i] = sum;
            sum += next;
        }
        runs[17 * part + member] = sum;
    }
    barrier();
    if (t < 4) {
        T sum = T(0);
        for (int i = 0; i < 16; i++) {
            T next = runs[17 * t + i];
            runs[17 * t + i] = sum;
            sum += next;
        }
    }
    barrier();
    for (int i = 0; i < 4; i++) {
        PRECISE V sums = carry + ((runs[17 * part + (member >> 4) + 4 * i] + before[slot + 68 * i]) + own[i]);
        store(result, start + 64 * i, chunk.y, sums);
    }
}
