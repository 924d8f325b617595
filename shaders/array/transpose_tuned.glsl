// A group turns a block of 32 × 64 in shared memory, so that it both reads and writes squares of texels.
in T a;
out T result;
shared T block[32 * 65];

void main() {
    int t = int(gl_LocalInvocationIndex), across = blocks(size(a).x, 64), down = txl_group() / across;
    int left = (txl_group() - down * across) * 64, top = down * 32, q = t & 7, row = t >> 3;
    for (int i = 0; i < 2; i++) {
        V v = quad(a, min(left + 4 * (q + 8 * i), size(a).x - 1) >> 2, min(top + row, size(a).y - 1));
        for (int lane = 0; lane < 4; lane++) block[65 * row + 4 * (q + 8 * i) + lane] = v[lane];
    }
    barrier();
    for (int i = 0; i < 2; i++) {
        int column = row + 32 * i, p = 65 * 4 * q + column;
        store(result, (top >> 2) + q, left + column, V(block[p], block[p + 65], block[p + 130], block[p + 195]));
    }
}
