// A scan within chunks of 256 quads, on top of the scan of the chunks before, which ends their
// quads in carries. No group waits for another.
#include "running.glsl"
#include "chunks.glsl"
PARTS(OUTPUT_PART)

// For each part, each quad's total of those before it in its run of 16; padded to spread over the banks.
shared S before[4 * 280];
shared S runs[4 * 17];
shared bool signs[4 * 2]; // whether a part has a number below zero, and one above

#define STORE_PART(i, A, B) store(result##i, start + 64 * n, chunk.y, all.p##i);

void main() {
    findChunk();
    int start = chunk.x * CHUNK + member, y = min(chunk.y, height - 1);
    int slot = 280 * part + member + (member >> 4), t = int(gl_LocalInvocationIndex);
    Q own[4];
    [[unroll]] for (int n = 0; n < 4; n++) own[n] = loadWithin(start + 64 * n, y);
#if CARRIES
    S previous = carry(4 * chunk.x - 1, y);
#else
    S previous = IDENTITY;
#endif
#if SETTLES
    T next = carry(4 * chunk.x + 3, y).p0;
    bool falls = any(lessThan(min(min(own[0].p0, own[1].p0), min(own[2].p0, own[3].p0)), V(0)));
    bool rises = any(greaterThan(max(max(own[0].p0, own[1].p0), max(own[2].p0, own[3].p0)), V(0)));
    if (t < 8) signs[t] = false;
#endif
    [[unroll]] for (int n = 0; n < 4; n++) {
        own[n] = running(own[n]);
        before[slot + 68 * n] = lane(own[n], 3);
    }
    barrier();
#if SETTLES
    if (falls) signs[2 * part] = true;
    if (rises) signs[2 * part + 1] = true;
#endif
    if (member < 16) {
        S sum = IDENTITY;
        for (int n = 0; n < 16; n++) {
            S item = before[280 * part + 17 * member + n];
            before[280 * part + 17 * member + n] = sum;
            sum = combine(sum, item);
        }
        runs[17 * part + member] = sum;
    }
    barrier();
    if (t < 4) {
        S sum = IDENTITY;
        for (int n = 0; n < 16; n++) {
            S item = runs[17 * t + n];
            runs[17 * t + n] = sum;
            sum = combine(sum, item);
        }
        runs[17 * t + 16] = sum;
    }
    barrier();
    [[unroll]] for (int n = 0; n < 4; n++) {
        // In this order, each quad and each run starts from the very value that the one before it ends with.
        Q local = combine(spread(runs[17 * part + (member >> 4) + 4 * n]), combine(spread(before[slot + 68 * n]), own[n]));
        Q all = combine(spread(previous), local);
#if SETTLES
        // The chunk's total was added up in another order, which only numbers of one sign allow for.
        if (!(signs[2 * part] && signs[2 * part + 1])) all.p0 = settled(all.p0, local.p0, runs[17 * part + 16].p0, next);
#endif
        PARTS(STORE_PART)
    }
}
