// One pass of Stockham's FFT, along rows or with COLUMNS down columns. It joins transforms of length
// done into ones radix times as long. Each cell gathers its own terms.
#include "twiddle.glsl"
uniform int length, radix, stride, turn; // the last two are length / radix and stride / done
uniform int done, doneFactor, doneShift, spanFactor, spanShift;
uniform T scale;
in T re, im;
out T resultRe, resultIm;

#if BINARY
#define OVER(n, name) ((n) >> name##Shift)
#else
#define OVER(n, name) divided(n, name##Factor, name##Shift)
#endif

C term(int n) {
    ivec2 p = COLUMNS == 1 ? ivec2(cell.x, n) : ivec2(n, cell.y);
    return C(at(re, p), at(im, p));
}

void main() {
    int i = COLUMNS == 1 ? cell.y : cell.x, block = OVER(i, span), j = i + (block - OVER(i, done)) * done;
    int power = (i - block * done * radix) * turn;
    C sum = C(0);
#if BINARY
    C w = rootOfUnity(power);
    for (int r = radix - 1; r >= 0; r--) sum = times(sum, w) + term(j + r * stride);
#else
    for (int r = 0, m = 0; r < radix; r++, m += m < length - power ? power : power - length) sum += times(term(j + r * stride), rootOfUnity(m));
#endif
    resultRe = sum.x * scale;
    resultIm = sum.y * scale;
}
