// As all the steps of cholesky.glsl, for up to 64 rows. A team has a matrix, and each member 4 × 4 of it.
uniform int sideBits; // of a team
shared T lines[2 * 256]; // the pivots' rows, of this step and the next

void main() {
    int t = int(gl_LocalInvocationIndex), q = t & (1 << sideBits) - 1, band = t >> sideBits & (1 << sideBits) - 1, slot = t >> 2 * sideBits;
    int line = (txl_group() << 8 - 2 * sideBits) + slot, matrix = min(line, batch - 1);
    V own[4], pivots = V(1);
    [[unroll]] for (int i = 0; i < 4; i++) own[i] = OLD(matrix, min(4 * band + i, rows - 1), min(q, quads - 1));
    for (int turn = 0; turn < quads; turn++) {
        [[unroll]] for (int i = 0; i < 4; i++) {
            int start = 256 * (i & 1) + (4 * slot << sideBits), mine = start + 4 * q;
            if (band == turn) {
                [[unroll]] for (int j = 0; j < 4; j++) lines[mine + j] = own[i][j];
            }
            barrier();
            T pivot = lines[start + 4 * turn + i];
            V scaled = over(FOUR(lines, mine, V), pivot);
            if (band == turn) pivots[i] = pivot;
            [[unroll]] for (int j = 0; j < 4; j++) if (4 * band + j > 4 * turn + i) own[j] -= lines[start + 4 * band + j] * scaled;
        }
    }
    [[unroll]] for (int i = 0; i < 4; i++) {
        if (line < batch && band < quads && q < quads) STORE(matrix, 4 * band + i, q, pivots[i] > T(0) ? over(own[i], sqrt(pivots[i])) : V(NOT_A_NUMBER));
    }
}
