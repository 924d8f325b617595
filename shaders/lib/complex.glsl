// Complex numbers, as a vec2 or a dvec2 of the real and the imaginary part. Sums, and products with a real
// number, are GLSL's own, and length is the magnitude. The cuts lie along the negative real axis.

#define txl_COMPLEX(txl_S, txl_C) \
    txl_C conjugate(txl_C z) { return txl_C(z.x, -z.y); } \
    txl_C complexMul(txl_C a, txl_C b) { return txl_C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); } \
    txl_C complexDiv(txl_C a, txl_C b) { \
        txl_S scale = max(abs(b.x), abs(b.y)); \
        return complexMul(a / scale, conjugate(b / scale)) / dot(b / scale, b / scale); \
    } \
    txl_C complexSqrt(txl_C z) { \
        txl_S larger = sqrt(0.5 * (length(z) + abs(z.x))), smaller = larger == 0.0 ? larger : 0.5 * abs(z.y) / larger; \
        return (z.x < 0.0 ? txl_C(smaller, larger) : txl_C(larger, smaller)) * txl_C(1, z.y < 0.0 ? -1 : 1); \
    }

#define txl_ANGLES(txl_S, txl_C) \
    txl_C polar(txl_S magnitude, txl_S angle) { return magnitude * txl_C(cos(angle), sin(angle)); } \
    txl_S complexArg(txl_C z) { return z == txl_C(0) ? txl_S(0) : atan(z.y, z.x); } \
    txl_C complexExp(txl_C z) { return polar(exp(z.x), z.y); } \
    txl_C complexLog(txl_C z) { return txl_C(log(length(z)), complexArg(z)); } \
    txl_C complexPow(txl_C z, txl_C w) { return z == txl_C(0) ? txl_C(w == txl_C(0), 0) : complexExp(complexMul(w, complexLog(z))); }

txl_COMPLEX(float, vec2)
txl_ANGLES(float, vec2)
#if TEXEL_DOUBLES
txl_COMPLEX(double, dvec2)
#if txl_version >= 400
txl_ANGLES(double, dvec2)
#endif
#endif
