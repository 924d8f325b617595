// Finite differences at this cell, for cells 1 apart. Each follows the border rule of the image that it
// is given. The central forms are of second order. The forward and backward ones give the value half a
// cell ahead or behind, as staggered grids need: backwardDivergence of a forwardGradient is laplace.

#define txl_LAPLACE(txl_T) \
    txl_T laplace(image txl_T f) { return near(f, -1, 0) + near(f, 1, 0) + near(f, 0, -1) + near(f, 0, 1) - 4.0 * f; } \
    txl_T laplace(volume txl_T f) { \
        return near(f, -1, 0, 0) + near(f, 1, 0, 0) + near(f, 0, -1, 0) + near(f, 0, 1, 0) + near(f, 0, 0, -1) + near(f, 0, 0, 1) - 6.0 * f; \
    }

// The difference along an axis, between the cells at the offsets txl_to and txl_from.
#define txl_ALONG(txl_axis, txl_to, txl_from) ((near(f, txl_to * txl_axis) - near(f, txl_from * txl_axis)) / float(txl_to - txl_from))

#define txl_FIRST(txl_S, txl_V2, txl_V3, txl_gradient, txl_divergence, txl_curl, txl_to, txl_from) \
    txl_V2 txl_gradient(image txl_S f) { return txl_V2(txl_ALONG(ivec2(1, 0), txl_to, txl_from), txl_ALONG(ivec2(0, 1), txl_to, txl_from)); } \
    txl_S txl_divergence(image txl_V2 f) { return txl_ALONG(ivec2(1, 0), txl_to, txl_from).x + txl_ALONG(ivec2(0, 1), txl_to, txl_from).y; } \
    txl_S txl_curl(image txl_V2 f) { return txl_ALONG(ivec2(1, 0), txl_to, txl_from).y - txl_ALONG(ivec2(0, 1), txl_to, txl_from).x; } \
    txl_V3 txl_gradient(volume txl_S f) { \
        return txl_V3(txl_ALONG(ivec3(1, 0, 0), txl_to, txl_from), txl_ALONG(ivec3(0, 1, 0), txl_to, txl_from), txl_ALONG(ivec3(0, 0, 1), txl_to, txl_from)); \
    } \
    txl_S txl_divergence(volume txl_V3 f) { \
        return txl_ALONG(ivec3(1, 0, 0), txl_to, txl_from).x + txl_ALONG(ivec3(0, 1, 0), txl_to, txl_from).y + txl_ALONG(ivec3(0, 0, 1), txl_to, txl_from).z; \
    } \
    txl_V3 txl_curl(volume txl_V3 f) { \
        txl_V3 dx = txl_ALONG(ivec3(1, 0, 0), txl_to, txl_from), dy = txl_ALONG(ivec3(0, 1, 0), txl_to, txl_from), dz = txl_ALONG(ivec3(0, 0, 1), txl_to, txl_from); \
        return txl_V3(dy.z - dz.y, dz.x - dx.z, dx.y - dy.x); \
    }

#define txl_DIFFERENCES(txl_S, txl_V2, txl_V3, txl_V4) \
    txl_LAPLACE(txl_S) txl_LAPLACE(txl_V2) txl_LAPLACE(txl_V3) txl_LAPLACE(txl_V4) \
    txl_FIRST(txl_S, txl_V2, txl_V3, gradient, divergence, curl, 1, -1) \
    txl_FIRST(txl_S, txl_V2, txl_V3, forwardGradient, forwardDivergence, forwardCurl, 1, 0) \
    txl_FIRST(txl_S, txl_V2, txl_V3, backwardGradient, backwardDivergence, backwardCurl, 0, -1)

txl_DIFFERENCES(float, vec2, vec3, vec4)
#if TEXEL_DOUBLES
txl_DIFFERENCES(double, dvec2, dvec3, dvec4)
#endif
