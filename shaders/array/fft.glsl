// One pass of Stockham's FFT, along rows or with COLUMNS down columns. It joins transforms of length
// 1 << done into ones 1 << step times as long. Each cell gathers its own terms.
#include "twiddle.glsl"
uniform int done, step;
uniform T scale;
in T re, im;
out T resultRe, resultIm;

void main() {
    int i = COLUMNS == 1 ? cell.y : cell.x, j = (i >> (done + step) << done) + (i & ((1 << done) - 1));
    C w = rootOfUnity((i & ((1 << (done + step)) - 1)) << (bits - done - step)), sum = C(0);
    for (int r = (1 << step) - 1; r >= 0; r--) {
        int n = j + (r << (bits - step));
        ivec2 p = COLUMNS == 1 ? ivec2(cell.x, n) : ivec2(n, cell.y);
        sum = times(sum, w) + C(at(re, p), at(im, p));
    }
    resultRe = sum.x * scale;
    resultIm = sum.y * scale;
}
