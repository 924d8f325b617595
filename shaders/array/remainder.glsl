#include "float.glsl"

// Go's math.Mod. Each subtraction is exact and clears the leading bit.
F remainder(F x, F y) {
    F a = abs(x), b = abs(y);
    if (isnan(a) || isinf(a) || isnan(b) || b == K(0.0)) return F(NOT_A_NUMBER);
    for (int turn = 0; turn < 2200 && a >= b; turn++) {
        F t = scaleBy(b, exponentOf(a) - exponentOf(b));
        a -= t > a ? t * K(0.5) : t;
    }
    return negative(x) ? -a : a;
}
