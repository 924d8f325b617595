#include "float.glsl"
#include "divide.glsl"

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

// The remainder with the sign of y, and the quotient that goes with it.
F modulus(F x, F y) {
    F r = remainder(x, y);
    return r == K(0.0) ? (negative(y) ? -abs(r) : abs(r)) : (r < K(0.0)) != (y < K(0.0)) ? r + y : r;
}

F floorQuotient(F x, F y) {
    F r = remainder(x, y), plain = quotient(x, y);
    PRECISE F whole = roundEven(quotient(ROUNDED(x - r), y));
    whole -= r != K(0.0) && (r < K(0.0)) != (y < K(0.0)) ? K(1.0) : K(0.0);
    return isnan(r) ? plain : whole != K(0.0) ? whole : negative(plain) ? -abs(whole) : abs(whole);
}
