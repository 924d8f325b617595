// The functions that GLSL has for floats only. The compiler puts them before a kernel that calls one
// with a double. Every name here is reserved, so that none meets one of the kernel's.
#define F double
#define WIDE 1
#define K(x) x##lf
#define PRECISE precise
#define ROUNDED(x) (x)
#define MAD(a, b, c) ((a) * (b) + (c))
#define INFINITY packDouble2x32(uvec2(0u, 0x7ff00000u))
#define NOT_A_NUMBER packDouble2x32(uvec2(0u, 0x7ff80000u))
#define negative txl_negative
#define twoTo txl_twoTo
#define normalExponent txl_normalExponent
#define scaleNear txl_scaleNear
#define scaleBy txl_scaleBy
#define exponentOf txl_exponentOf
#define splitAngle txl_splitAngle
#define nearSine txl_nearSine
#define turnedSine txl_turnedSine
#define splitExp txl_splitExp
#define splitLog txl_splitLog
#define sine txl_sin
#define cosine txl_cos
#define exponential txl_exp
#define logarithm txl_log
#define power txl_pow
#define hyperbolicTangent txl_tanh
#define quotient txl_quotient
#define root txl_root
#define arc txl_arc
#define otherLeg txl_otherLeg
#define arcTangent txl_atan
#define arcSine txl_asin
#define arcCosine txl_acos

bool negative(double x) { return unpackDouble2x32(x).y >= 0x80000000u; }
#include "../array/trig.glsl"
#include "../array/exp.glsl"
#include "../array/arc.glsl"

double txl_tan(double x) { return txl_sin(x) / txl_cos(x); }
double txl_exp2(double x) { return txl_pow(2.0lf, x); }

double txl_log2(double x) {
    int n;
    double l = splitLog(x, n);
    return x > 0.0 && !isinf(x) ? double(n) + l * LOG2_E : txl_log(x);
}

double txl_cosh(double x) {
    double base = txl_exp(0.5 * abs(x)); // exp itself would overflow before cosh does
    return 0.5 * base * base + 0.5 / base / base;
}

double txl_sinh(double x) { return txl_tanh(x) * txl_cosh(x); }

#define ONE(f) \
    dvec2 f(dvec2 v) { return dvec2(f(v.x), f(v.y)); } \
    dvec3 f(dvec3 v) { return dvec3(f(v.xy), f(v.z)); } \
    dvec4 f(dvec4 v) { return dvec4(f(v.xy), f(v.zw)); }
#define TWO(f) \
    dvec2 f(dvec2 v, dvec2 w) { return dvec2(f(v.x, w.x), f(v.y, w.y)); } \
    dvec3 f(dvec3 v, dvec3 w) { return dvec3(f(v.xy, w.xy), f(v.z, w.z)); } \
    dvec4 f(dvec4 v, dvec4 w) { return dvec4(f(v.xy, w.xy), f(v.zw, w.zw)); }
ONE(txl_sin) ONE(txl_cos) ONE(txl_tan) ONE(txl_asin) ONE(txl_acos) ONE(txl_atan) ONE(txl_sinh) ONE(txl_cosh) ONE(txl_tanh)
ONE(txl_exp) ONE(txl_exp2) ONE(txl_log) ONE(txl_log2) TWO(txl_atan) TWO(txl_pow)
