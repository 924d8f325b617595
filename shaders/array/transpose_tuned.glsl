// Transposes each of the fused matrices. A group turns a block of 32 × 64 in shared memory, so that it both reads
// and writes squares of texels.
uniform int width;
out T result;
shared T block[32 * 65];

void main() {
    int t = int(gl_LocalInvocationIndex), height = size(result).x, across = blocks(width, 64), band = txl_group() / across;
    int matrix = band / blocks(height, 32), left = (txl_group() - band * across) * 64, top = (band - matrix * blocks(height, 32)) * 32;
    int q = t & 7, row = t >> 3;
    for (int i = 0; i < 2; i++) {
        V v = load(min(left + 4 * (q + 8 * i), width - 1) >> 2, matrix * height + min(top + row, height - 1));
        for (int lane = 0; lane < 4; lane++) block[65 * row + 4 * (q + 8 * i) + lane] = v[lane];
    }
    barrier();
    for (int i = 0; i < 2; i++) {
        int column = row + 32 * i, p = 65 * 4 * q + column;
        if (left + column < width) store(result, (top >> 2) + q, matrix * width + left + column, V(block[p], block[p + 65], block[p + 130], block[p + 195]));
    }
}
