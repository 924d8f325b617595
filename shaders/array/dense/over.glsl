// Division. A card only approximates the quotient of floats, so that a row which repeats another would not cancel.
// The greatest divisors are scaled, since their inverses would be denormal. A Divisor serves for many quotients.
#if REFINE && !WIDE_T
struct Divisor { T scale, value, inverse; };
Divisor divisor(T d) {
    precise T scale = abs(d) > 1e37 ? 0.25 : 1.0, inverse = 1.0 / (d * scale);
    return Divisor(scale, d * scale, inverse);
}
#define OVER(A) A over(A a, Divisor d) { a *= d.scale; precise A q = a * d.inverse; return fma(fma(A(-d.value), q, a), A(d.inverse), q); }
#else
struct Divisor { T value; };
Divisor divisor(T d) { return Divisor(d); }
#define OVER(A) A over(A a, Divisor d) { return a / d.value; }
#endif
OVER(T)
OVER(V)
T over(T a, T d) { return over(a, divisor(d)); }
V over(V a, T d) { return over(a, divisor(d)); }
