// A scan within blocks of 16, on top of the scan of the blocks before. With TOTALS a cell is a whole block on its own.
#include "running.glsl"

#if TOTALS
PARTS(OUTPUT_PART)
void main() {
    S all = IDENTITY;
    for (int q = 4 * cell.x; q < 4 * cell.x + 4; q++) all = combine(all, lane(running(loadWithin(q, cell.y)), 3));
    PARTS(SET_PART)
}
#else
PARTS(QUADS_PART)
void main() {
    int block = cell.x >> 4, own = cell.x >> 2;
    S total = IDENTITY;
    Q all = spread(total);
    for (int q = 4 * block; q <= (SETTLES * CARRIES == 1 ? 4 * block + 3 : own); q++) {
        Q next = combine(spread(total), running(loadWithin(q, cell.y)));
        total = lane(next, 3);
        if (q == own) all = next;
    }
#if CARRIES
    Q local = all;
    all = combine(spread(carry(block - 1, cell.y)), local);
#if SETTLES
    all.p0 = settled(all.p0, local.p0, total.p0, carry(block, cell.y).p0);
#endif
#endif
    PARTS(SET_PART)
}
#endif
