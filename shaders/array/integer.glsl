#include <integer.glsl>

#if !REAL
// The remainder with the sign of y, and the quotient that goes with it.
bool roundedUp(F x, F y) { return intRem(x, y) != F(0) && (x < F(0)) != (y < F(0)); }
F modulus(F x, F y) { return intRem(x, y) + (roundedUp(x, y) ? y : F(0)); }
F floorQuotient(F x, F y) { return intDiv(x, y) - F(roundedUp(x, y)); }
#endif
