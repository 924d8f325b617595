#include "divide.glsl"

// The power of two that brings a size to where its square is safe, and its reciprocal.
#if WIDE
dvec2 safeScale(double size) { return size > 1e120lf ? dvec2(2.409919865102884e-181lf, 4.149515568880993e180lf) : size < 1e-120lf ? dvec2(4.149515568880993e180lf, 2.409919865102884e-181lf) : dvec2(1); }
#else
vec2 safeScale(float size) { return size > 1e12 ? vec2(5.169878828456423e-26, 1.9342813113834067e25) : size < 1e-12 ? vec2(1.9342813113834067e25, 5.169878828456423e-26) : vec2(1); }
#endif

F hypotenuse(F a, F b) {
    F size = max(abs(a), abs(b)), scale = safeScale(size).x;
    PRECISE F x = ROUNDED(a * scale), y = ROUNDED(b * scale), length = root(x * x + y * y) * safeScale(size).y;
    return isinf(a) || isinf(b) ? F(INFINITY) : length;
}
