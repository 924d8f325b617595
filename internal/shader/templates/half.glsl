{{- /* Conversions of float16. Drivers truncate when they store one, so the rounding is ours. */ -}}
{{if ge .Dialect.Version 420}}
float txl_fromHalf(uint h) { return unpackHalf2x16(h).x; }
{{else}}
uniform vec2 txl_special; // infinity and NaN, for which this GLSL has no notation
float txl_fromHalf(uint h) {
    uint e = h >> 10 & 31u, m = h & 1023u;
    float v = e == 31u ? (m == 0u ? txl_special.x : txl_special.y)
        : float(e == 0u ? m : m | 1024u) * float(1u << max(e, 1u)) * (1.0 / 33554432.0);
    return h >= 32768u ? -v : v;
}
{{end}}

uint txl_toHalf(float x) {
    float a = min(abs(x), 65536.0);
{{if ge .Dialect.Version 330}}
    bool negative = floatBitsToInt(x) < 0;
    int e = clamp((floatBitsToInt(a) >> 23) - 113, 0, 29);
{{else}}
    bool negative = x < 0.0 || 1.0 / x < 0.0;
    float scaled = max(a * 16384.0, 1.0);
    int e = int(log2(scaled) + 0.5);
    e = min(scaled < float(1u << e) ? e - 1 : e, 29);
{{end}}
    uint h = uint(e << 10) + uint(roundEven(a * float(1u << (29 - e)) * (1.0 / 32.0)));
    return isnan(x) ? 0x7e00u : negative ? h | 0x8000u : h;
}

vec4 txl_fromHalf(uvec4 h) { return vec4(txl_fromHalf(h.x), txl_fromHalf(h.y), txl_fromHalf(h.z), txl_fromHalf(h.w)); }
uvec4 txl_toHalf(vec4 v) { return uvec4(txl_toHalf(v.x), txl_toHalf(v.y), txl_toHalf(v.z), txl_toHalf(v.w)); }
