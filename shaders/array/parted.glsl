// Functions of a float's mantissa and exponent.
#include "float.glsl"

bool ordinary(F x) { return x != K(0.0) && abs(x) < F(INFINITY); }

// A product is kept as a mantissa from 1 to 2 in size and an exponent, so that no part of it overflows.
int exponentPart(F x) { return ordinary(x) ? exponentOf(abs(x)) : 0; }
F mantissaPart(F x) { return scaleNear(x, -exponentPart(x)); }
F mantissaProduct(F a, F b) {
    PRECISE F m = a * b;
    return abs(m) >= K(2.0) ? m * K(0.5) : m;
}
int exponentProduct(F a, F b, int i, int j) {
    PRECISE F m = a * b;
    return clamp(i + j + int(abs(m) >= K(2.0)), -1000000000, 1000000000);
}

// Go's math.Nextafter.
F nextAfter(F x, F toward) {
    const int top = WIDE == 1 ? 1023 : 127, digits = WIDE == 1 ? 52 : 23;
    bool grows = (toward > x) != negative(x);
    int e = isinf(x) ? top + 1 : x == K(0.0) ? 1 - top : max(exponentOf(abs(x)), 1 - top);
    F m = isinf(x) ? K(1.0) : scaleNear(abs(x), -e), unit = twoTo(x, -digits);
    PRECISE F next = x == K(0.0) || grows ? m + unit : m - (m == K(1.0) && e > 1 - top ? K(0.5) * unit : unit);
    F size = scaleNear(ROUNDED(next), e);
    return isnan(x) || isnan(toward) ? F(NOT_A_NUMBER) : x == toward ? x : negative(x == K(0.0) ? toward : x) ? -size : size;
}
