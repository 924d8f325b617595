// A scan down the columns of each matrix, in pieces of some rows, on top of the scan of the pieces before. With TOTALS it
// stores only the last row of each piece. An invocation takes four columns of one piece.
#include "running.glsl"
#include "squares.glsl"
uniform int rows, pieceRows;
#if SETTLES && CARRIES
in T totals;
#endif
PARTS(OUTPUT_PART)

#define STORE_PART(i, A, B) store(result##i, q, target, all.p##i);
#define CARRY_QUAD(i, A, B) before.p##i = quad(carries##i, q, piece - 1);

void main() {
    int item = 256 * txl_group() + int(gl_LocalInvocationIndex), pieces = blocks(rows, pieceRows);
    int piece = item / blocks(width, 4), q = inSquares(item - piece * blocks(width, 4)), matrix = piece / pieces, from = (piece - matrix * pieces) * pieceRows;
    if (matrix >= height / rows) return;
    Q local = spread(IDENTITY), before = local;
#if CARRIES
    if (from > 0) { PARTS(CARRY_QUAD) }
#if SETTLES
    V total = quad(totals, q, piece), next = quad(carries0, q, piece);
#endif
#endif
    for (int y = matrix * rows + from, end = y + min(pieceRows, rows - from); y < end; y += 8) {
        Q own[8]; // fetches that wait together
        [[unroll]] for (int i = 0; i < 8; i++) own[i] = loadAll(q, min(y + i, end - 1), 0);
        [[unroll]] for (int i = 0; i < 8; i++) {
            if (y + i < end) {
                local = combine(local, own[i]);
#if !TOTALS
                int target = y + i;
                Q all = combine(before, local);
#if SETTLES && CARRIES
                for (int n = 0; n < 4; n++) all.p0[n] = settled(all.p0[n], local.p0[n], total[n], next[n]);
#endif
                PARTS(STORE_PART)
#endif
            }
        }
    }
#if TOTALS
    int target = piece;
    Q all = local;
    PARTS(STORE_PART)
#endif
}
