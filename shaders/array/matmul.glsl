// The product over the columns from..to of a, where from is a multiple of 4. An invocation computes
// four columns of four rows, each row in an output of its own, so that 8 fetches feed 64 products.
uniform int from, to;
in T a, b;
layout(quads) out T row0, row1, row2, row3;

void accumulate(V a0, V a1, V a2, V a3, V b0, V b1, V b2, V b3) {
    row0 += a0.x * b0 + a0.y * b1 + a0.z * b2 + a0.w * b3;
    row1 += a1.x * b0 + a1.y * b1 + a1.z * b2 + a1.w * b3;
    row2 += a2.x * b0 + a2.y * b1 + a2.z * b2 + a2.w * b3;
    row3 += a3.x * b0 + a3.y * b1 + a3.z * b2 + a3.w * b3;
}

void main() {
    ivec4 y = min(4 * cell.y + ivec4(0, 1, 2, 3), size(a).y - 1);
    int q = cell.x >> 2, k = from;
    for (; k < to - 3; k += 4) {
        accumulate(quad(a, k >> 2, y.x), quad(a, k >> 2, y.y), quad(a, k >> 2, y.z), quad(a, k >> 2, y.w),
            quad(b, q, k), quad(b, q, k + 1), quad(b, q, k + 2), quad(b, q, k + 3));
    }
    for (; k < to; k++) {
        V v = quad(b, q, k);
        row0 += at(a, k, y.x) * v;
        row1 += at(a, k, y.y) * v;
        row2 += at(a, k, y.z) * v;
        row3 += at(a, k, y.w) * v;
    }
}
