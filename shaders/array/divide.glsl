// Division and square root. A card only approximates those of floats, so that even 49 / 49 may miss
// 1; one step of Newton's method mends that.
#if REFINE && !WIDE
float quotient(float a, float b) {
    precise float scale = abs(b) > 1e37 ? 0.25 : 1.0, x = a * scale, y = b * scale;
    precise float inverse = 1.0 / y, q = x * inverse, better = fma(fma(-y, q, x), inverse, q);
    return abs(better) < INFINITY && q != 0.0 ? better : q;
}
float root(float a) {
    precise float s = sqrt(a), better = fma(fma(-s, s, a), 0.5 * inversesqrt(a), s);
    return abs(better) < INFINITY ? better : s;
}
#else
F quotient(F a, F b) {
    PRECISE F q = a / b;
    return q;
}
F root(F a) { return a < K(0.0) ? F(NOT_A_NUMBER) : sqrt(a); }
#endif
