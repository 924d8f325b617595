// A convolution over one rectangle of the weights. Cell (0, 0) is at (left, top) in the full result.
// Only products with a real element count, so an infinite weight does not meet a padding zero.
// The matrices of a batch lie below each other, with the given rows in a and in the result.
#include "reads.glsl"
uniform int left, top, fromX, toX, fromY, toY, rows, resultRows;
in T a, weights;
layout(quads) out T result;

void main() {
    int matrix = cell.y / resultRows, x = cell.x + left, y = cell.y - matrix * resultRows + top;
    int firstX = max(fromX, x - size(a).x + 1), endX = min(toX, x + 4);
    for (int j = max(fromY, y - rows + 1); j < min(toY, y + 1); j++) {
        int p = x - firstX, row = matrix * rows + y - j, i = firstX;
        if (p + 3 < size(a).x && x - endX >= 3 && (i & 3) == 0) { // every lane has all its elements, so whole quads serve
            V later = quad(a, p >> 2, row), held = shifted(later, quad(a, (p + 3) >> 2, row), p & 3);
            for (; i + 4 <= endX; i += 4, p -= 4) {
                V earlier = quad(a, (p >> 2) - 1, row), next = shifted(earlier, later, p & 3), w = quad(weights, i >> 2, j);
                result += held * w.x + V(next.w, held.xyz) * w.y + V(next.zw, held.xy) * w.z + V(next.yzw, held.x) * w.w;
                held = next;
                later = earlier;
            }
            if (i < endX) {
                V next = shifted(quad(a, max((p >> 2) - 1, 0), row), later, p & 3), w = quad(weights, i >> 2, j);
                result += held * w.x + (i + 1 < endX ? V(next.w, held.xyz) * w.y : V(0)) + (i + 2 < endX ? V(next.zw, held.xy) * w.z : V(0));
            }
            continue;
        }
        V v = V(at(a, p + 1, row), at(a, p + 2, row), at(a, p + 3, row), T(0));
        for (; i < endX; i++, p--) {
            v = V(at(a, p, row), v.xyz);
            V products = v * at(weights, i, j);
            bvec4 real = lessThan(uvec4(p + ivec4(0, 1, 2, 3)), uvec4(size(a).x));
            result += V(real.x ? products.x : T(0), real.y ? products.y : T(0), real.z ? products.z : T(0), real.w ? products.w : T(0));
        }
    }
}
