// The simplest elementwise functions. This file and the other files of functions are read once for each type F. K(x) is a
// constant of that type, REAL is set for floats, and WIDE for double.
F unchanged(F a) { return a; }
F negated(F a) { return -a; }
F chosen(F a, F b, uint mask) { return mask != 0u ? a : b; }

uint isEqual(F a, F b) { return uint(a == b); }
uint isNotEqual(F a, F b) { return uint(a != b); }
uint isLess(F a, F b) { return uint(a < b); }
uint isLessEqual(F a, F b) { return uint(a <= b); }
uint isGreater(F a, F b) { return uint(a > b); }
uint isGreaterEqual(F a, F b) { return uint(a >= b); }

#if REAL
// One operand is hidden from the compiler, which would take a - a for 0 also where a is infinite.
F plus(F a, F b) { PRECISE F c = ROUNDED(a + HIDDEN(b)); return c; }
F minus(F a, F b) { PRECISE F c = ROUNDED(a - HIDDEN(b)); return c; }
F product(F a, F b) { PRECISE F c = a * b; return c; }
F signOf(F a) { return a > K(0.0) ? K(1.0) : a < K(0.0) ? K(-1.0) : a; }
F lastSorted(F a, F b) { return isnan(a) || a < b ? b : a; }
F withSign(F a, F b) { return negative(b) ? -abs(a) : abs(a); }

uint isNaN(F a) { return uint(isnan(a)); }
uint isInfinite(F a) { return uint(isinf(a)); }
uint isFinite(F a) { return uint(abs(a) < F(INFINITY)); }
uint hasSignBit(F a) { return uint(negative(a)); }

int saturated(F a, F low, F high, int bottom, int top) { return isnan(a) ? 0 : a <= low ? bottom : a >= high ? top : int(a); }
uint saturated(F a, F low, F high, uint bottom, uint top) { return isnan(a) ? 0u : a <= low ? bottom : a >= high ? top : uint(a); }

// The value at t, from 0 to 1, on the line from a to b.
F between(F a, F b, F t) {
    PRECISE F d = b - a, rest = K(1.0) - t;
    return t == K(0.0) || a == b ? a : !(abs(d) < F(INFINITY)) ? a * rest + b * t : t < K(0.5) ? a + d * t : b - d * rest;
}
#else
F plus(F a, F b) { return a + b; }
F minus(F a, F b) { return a - b; }
F product(F a, F b) { return a * b; }
F signOf(F a) { return F(a > F(0)) - F(a < F(0)); }

uint isNaN(F a) { return 0u; }
uint isInfinite(F a) { return 0u; }
uint isFinite(F a) { return 1u; }
uint hasSignBit(F a) { return uint(a < F(0)); }

F both(F a, F b) { return a & b; }
F either(F a, F b) { return a | b; }
F differing(F a, F b) { return a ^ b; }
F inverted(F a) { return ~a; }

// a - b as a float, with one rounding.
float gap(F a, F b) { return a >= b ? float(uint(a) - uint(b)) : -float(uint(b) - uint(a)); }
#endif

// Of two candidates at some places, the one that a reduction picks: NaN wins, and of equals the first.
#if REAL
#define PICKED(before) (i < j ? isnan(a) || !isnan(b) && !(b before a) : !isnan(b) && (isnan(a) || a before b))
#else
#define PICKED(before) (i < j ? !(b before a) : a before b)
#endif
F valueOfLeast(F a, F b, int i, int j) { return PICKED(<) ? a : b; }
F valueOfGreatest(F a, F b, int i, int j) { return PICKED(>) ? a : b; }
int placeOfLeast(F a, F b, int i, int j) { return PICKED(<) ? i : j; }
int placeOfGreatest(F a, F b, int i, int j) { return PICKED(>) ? i : j; }
#undef PICKED

// x to a power from 0 to 15, with no loop.
F smallPower(F x, int n) {
    F square = product(x, x), fourth = product(square, square), y = (n & 1) != 0 ? x : F(1);
    y = (n & 2) != 0 ? product(y, square) : y;
    y = (n & 4) != 0 ? product(y, fourth) : y;
    return (n & 8) != 0 ? product(y, product(fourth, fourth)) : y;
}
