// The product over the columns from..to of a, where from is a multiple of 4. An invocation computes
// four columns of four rows, each row in an output of its own, so that 8 fetches feed 64 products.
// The matrices of a batch lie below each other. Each of a has the given height, and they are so many rows apart.
uniform int from, to, height, apartA, apartB;
in T a, b;
layout(quads) out T row0, row1, row2, row3;

void accumulate(V a0, V a1, V a2, V a3, V b0, V b1, V b2, V b3) {
    row0 += a0.x * b0 + a0.y * b1 + a0.z * b2 + a0.w * b3;
    row1 += a1.x * b0 + a1.y * b1 + a1.z * b2 + a1.w * b3;
    row2 += a2.x * b0 + a2.y * b1 + a2.z * b2 + a2.w * b3;
    row3 += a3.x * b0 + a3.y * b1 + a3.z * b2 + a3.w * b3;
}

void main() {
    int matrix = BATCHED == 1 ? cell.y / blocks(height, 4) : 0, top = matrix * apartB, q = cell.x >> 2, k = from;
    ivec4 y = matrix * apartA + min(4 * (cell.y - matrix * blocks(height, 4)) + ivec4(0, 1, 2, 3), height - 1);
    for (; k < to - 3; k += 4) {
        accumulate(quad(a, k >> 2, y.x), quad(a, k >> 2, y.y), quad(a, k >> 2, y.z), quad(a, k >> 2, y.w),
            quad(b, q, top + k), quad(b, q, top + k + 1), quad(b, q, top + k + 2), quad(b, q, top + k + 3));
    }
    for (; k < to; k++) {
        V v = quad(b, q, top + k);
        row0 += at(a, k, y.x) * v;
        row1 += at(a, k, y.y) * v;
        row2 += at(a, k, y.z) * v;
        row3 += at(a, k, y.w) * v;
    }
}
