// A convolution over one rectangle of the weights. Cell (0, 0) is at (left, top) in the full result.
// Only products with a real element count, so an infinite weight does not meet a padding zero.
// The matrices of a batch lie below each other, with the given rows in a and in the result.
uniform int left, top, fromX, toX, fromY, toY, rows, resultRows;
in T a, weights;
layout(quads) out T result;

void main() {
    int matrix = cell.y / resultRows, x = cell.x + left, y = cell.y - matrix * resultRows + top;
    int firstX = max(fromX, x - size(a).x + 1), endX = min(toX, x + 4);
    for (int j = max(fromY, y - rows + 1); j < min(toY, y + 1); j++) {
        int p = x - firstX, row = matrix * rows + y - j;
        V v = V(at(a, p + 1, row), at(a, p + 2, row), at(a, p + 3, row), T(0));
        for (int i = firstX; i < endX; i++, p--) {
            v = V(at(a, p, row), v.xyz);
            V products = v * at(weights, i, j);
            bvec4 real = lessThan(uvec4(p + ivec4(0, 1, 2, 3)), uvec4(size(a).x));
            result += V(real.x ? products.x : T(0), real.y ? products.y : T(0), real.z ? products.z : T(0), real.w ? products.w : T(0));
        }
    }
}
