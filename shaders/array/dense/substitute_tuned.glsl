// As substitute.glsl for up to 256 rows. A team has a quad of columns, and a member for each band of four rows, which hands on its
// solutions in turn. The rows count from the last if it goes BACKWARD.
BLOCK(triangle)
uniform int teamBits;
shared V known[2 * 4 * 128]; // of this turn and the next

int bandOfTurn(int turn) { return BACKWARD == 1 ? (rows >> 2) - 1 - turn : turn; }
#define NTH(i) (BACKWARD == 1 ? 3 - (i) : (i))
#define EACH(i) [[unroll]] for (int i = 0; i < 4; i++)

// What the rows of a band take from those of a turn, of which FACTOR picks one.
void fetch(out V square[4], int matrix, int band, int turn) {
    int other = bandOfTurn(turn);
    EACH(i) square[i] = TRANSPOSED == 1 ? QUAD_OF(triangle, matrix, 4 * other + NTH(i), band) : QUAD_OF(triangle, matrix, 4 * band + NTH(i), other);
}
#define FACTOR(square, i, j) (TRANSPOSED == 1 ? square[j][NTH(i)] : square[i][NTH(j)])

void main() {
    int t = int(gl_LocalInvocationIndex), teams = 256 >> teamBits, slot = t & teams - 1, member = t >> 8 - teamBits, turns = rows >> 2;
    int line = txl_group() * teams + slot, matrix = min(line / quads, batch - 1), q = line % quads, last = min(member, turns - 1), band = bandOfTurn(last);
    V own[4], next[4], diagonal[4];
    EACH(i) own[i] = OLD(matrix, 4 * band + NTH(i), q);
    fetch(diagonal, matrix, band, last);
    fetch(next, matrix, band, 0);
    Divisor pivots[4];
    EACH(i) pivots[i] = divisor(FACTOR(diagonal, i, i));
    for (int turn = 0; turn < turns; turn++) {
        V factors[4] = next;
        int start = (turn & 1) * 512 + slot;
        if (last > turn + 1) fetch(next, matrix, band, turn + 1);
        if (member == turn) {
            EACH(i) {
                EACH(j) if (j < i) own[i] -= FACTOR(diagonal, i, j) * own[j];
                known[start + 128 * i] = own[i] = UNIT == 1 ? own[i] : over(own[i], pivots[i]);
            }
        }
        barrier();
        if (member > turn) {
            EACH(j) EACH(i) own[i] -= FACTOR(factors, i, j) * known[start + 128 * j];
        }
    }
    EACH(i) if (line < batch * quads && member < turns) STORE(matrix, 4 * band + NTH(i), q, own[i]);
}
