// Complex numbers as V's first two components, and the roots of unity whose order is the length, which Go
// computes in float64. Root m is the product of a fine one and, in a long transform, a coarse one.
in T roots;

#if WIDE_T
#define C dvec2
#else
#define C vec2
#endif

C times(C a, C b) { return C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

C rootOfUnity(int m) {
    C w = quad(roots, m & (FINE - 1), 0).xy;
#if COARSE
    w = times(w, quad(roots, FINE + m / FINE, 0).xy);
#endif
    return w;
}
