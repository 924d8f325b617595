// a / d. A card only approximates the quotient of floats, so that a row which repeats another would not cancel.
// The greatest divisors are scaled, since their inverses would be denormal.
#if REFINE && !WIDE_T
#define OVER(A) A over(A a, T d) { T scale = abs(d) > 1e37 ? 0.25 : 1.0; a *= scale; d *= scale; \
    precise T inverse = 1.0 / d; precise A q = a * inverse; return fma(fma(A(-d), q, a), A(inverse), q); }
#else
#define OVER(A) A over(A a, T d) { return a / d; }
#endif
OVER(T)
OVER(V)
