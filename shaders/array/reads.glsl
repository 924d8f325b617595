// How fused formulas read their images; see graph.reader.
#define LANES ivec4(0, 1, 2, 3)
#define QUAD(image, q, row) quad(image, clamp(q, 0, (size(image).x - 1) >> 2), clamp(row, 0, size(image).y - 1))
#define SCATTERED(B, image, u, v) B(at(image, u.x, v.x), at(image, u.y, v.y), at(image, u.z, v.z), at(image, u.w, v.w))

// The four elements from lane n of a on.
#define SHIFTED(B) B shifted(B a, B b, int n) { \
    B c = n >= 2 ? B(a.zw, b.xy) : a; \
    return (n & 1) != 0 ? B(c.yzw, n >= 2 ? b.z : b.x) : c; \
}
SHIFTED(vec4) SHIFTED(ivec4) SHIFTED(uvec4)
#if TEXEL_DOUBLES
SHIFTED(dvec4)
#endif
