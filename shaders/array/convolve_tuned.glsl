// As convolve.glsl, for long rows of weights. A group computes 4096 cells of a row and an invocation 16, from a slab of
// weights and their elements in shared memory. The sums are written out, since llvmpipe would count the turns of loops.
#include "reads.glsl"
uniform int left, top, fromX, toX, fromY, toY, rows, resultRows;
in T a, weights;
out T result;

const int SLAB = 512, QUADS = (4096 + SLAB) / 4;
shared V elements[QUADS + QUADS / 4]; // a gap after every four spreads the invocations' quads over the banks
shared V slab[SLAB / 4];

V sums[4];
T window[32]; // the elements that 16 weights meet
int start;    // the place of the first in its row

#define FOUR(X, i) X(i) X(i + 1) X(i + 2) X(i + 3)
#define FROM(k) V(window[k], window[k + 1], window[k + 2], window[k + 3])
#define SLIDE(n) { \
    V v = elements[from + n]; \
    for (int i = 0; i < 4; i++) { window[16 + 4 * (n) + i] = window[4 * (n) + i]; window[4 * (n) + i] = v[i]; } \
}
void slide(int from) { FOUR(SLIDE, 0) }

V whereReal(int k, V sum, V otherwise) {
    bvec4 real = lessThan(uvec4(start + k + LANES), uvec4(size(a).x));
    return V(real.x ? sum.x : otherwise.x, real.y ? sum.y : otherwise.y, real.z ? sum.z : otherwise.z, real.w ? sum.w : otherwise.w);
}

#define WHOLE(n, i) sums[n] += FROM(16 + 4 * n - (i)) * w[(i) & 3];
#define MASKED(n, i) sums[n] = whereReal(16 + 4 * n - (i), sums[n] + FROM(16 + 4 * n - (i)) * w[(i) & 3], sums[n]);
#define TAP(i) WHOLE(0, i) WHOLE(1, i) WHOLE(2, i) WHOLE(3, i)
#define CAREFUL_TAP(i) if (first + i < count) { MASKED(0, i) MASKED(1, i) MASKED(2, i) MASKED(3, i) }
#define TAPS(n) { V w = slab[(first >> 2) + n]; FOUR(TAP, 4 * (n)) }
#define CAREFUL_TAPS(n) { V w = slab[(first >> 2) + n]; FOUR(CAREFUL_TAP, 4 * (n)) }

void main() {
    int t = int(gl_LocalInvocationIndex), height = size(result).y, column = txl_group() / height * 4096, own = txl_group() % height;
    int matrix = own / resultRows, y = own - matrix * resultRows + top;
    sums = V[](V(0), V(0), V(0), V(0));
    for (int j = max(fromY, y - rows + 1); j < min(toY, y + 1); j++) {
        for (int tap = fromX; tap < toX; tap += SLAB) {
            int count = min(SLAB, toX - tap), behind = 16 * blocks(count, 16), base = column + left - tap - behind, row = matrix * rows + y - j;
            for (int q = t; q < 1024 + behind / 4; q += 256) {
                elements[q + (q >> 2)] = shifted(QUAD(a, (base >> 2) + q, row), QUAD(a, (base + 3 >> 2) + q, row), base & 3);
            }
            if (4 * t < count) slab[t] = quad(weights, (tap >> 2) + t, j);
            barrier();
            slide(5 * (t + behind / 16));
            for (int first = 0; first < count && column + 16 * t < size(result).x; first += 16) {
                start = base + behind + 16 * t - first - 16;
                slide(5 * (t + (behind - first) / 16 - 1));
                if (first + 16 <= count && start >= -1 && start <= size(a).x - 32) {
                    TAPS(0) TAPS(1) TAPS(2) TAPS(3)
                } else {
                    CAREFUL_TAPS(0) CAREFUL_TAPS(1) CAREFUL_TAPS(2) CAREFUL_TAPS(3)
                }
            }
            barrier();
        }
    }
    for (int n = 0; n < 4; n++) store(result, (column >> 2) + 4 * t + n, own, sums[n]);
}
