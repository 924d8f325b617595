{{- /* One form of a function that stands for what a target lacks, or defines in another way than GLSL. */ -}}
{{$T := .Type}}{{$I := .As "int"}}{{$U := .As "uint"}}
{{if eq .Name "highp"}}
{{$T}} txl_highp({{$T}} x) { return x; }
{{else if eq .Name "min" "max"}}{{$order := "y, x"}}{{if eq .Name "max"}}{{$order = "x, y"}}{{end}}
{{$T}} txl_{{.Name}}({{$T}} x, {{$T}} y) { return mix(x, y, {{if $T.IsScalar}}{{if eq .Name "min"}}y < x{{else}}x < y{{end}}{{else}}lessThan({{$order}}){{end}}); }
{{else if eq .Name "addTo" "subtractFrom" "multiplyBy"}}
{{$T}} txl_{{.Name}}({{$T}} y, inout {{$T}} x) { return x = {{$T}}({{$U}}(x) {{if eq .Name "addTo"}}+{{else if eq .Name "multiplyBy"}}*{{else}}-{{end}} {{$U}}(y)); }
{{else if eq .Name "packUnorm4x8" "packSnorm4x8"}}
uint txl_{{.Name}}(vec4 v) {
    uvec4 bytes = uvec4(ivec4(roundEven({{if eq .Name "packUnorm4x8"}}clamp(v, 0.0, 1.0) * 255.0{{else}}clamp(v, -1.0, 1.0) * 127.0{{end}})) & 255) << uvec4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}
{{else if eq .Name "unpackUnorm4x8"}}
vec4 txl_unpackUnorm4x8(uint word) { return vec4(uvec4(word) << uvec4(24, 16, 8, 0) >> 24) / 255.0; }
{{else if eq .Name "unpackSnorm4x8"}}
vec4 txl_unpackSnorm4x8(uint word) { return max(vec4(ivec4(word) << ivec4(24, 16, 8, 0) >> 24) / 127.0, -1.0); }
{{else if eq .Name "asinh"}}
{{$T}} txl_asinh({{$T}} x) { return sign(x) * log(abs(x) + sqrt(x * x + 1.0)); }
{{else if eq .Name "acosh"}}
{{$T}} txl_acosh({{$T}} x) { return log(x + sqrt(x * x - 1.0)); }
{{else if eq .Name "atanh"}}
{{$T}} txl_atanh({{$T}} x) { return 0.5 * log((1.0 + x) / (1.0 - x)); }
{{else if eq .Name "frexp"}}
{{$T}} txl_frexp({{$T}} x, out {{$I}} exponent) {
    {{$U}} bits = floatBitsToUint(x), biased = bits >> 23 & 255u, normal = min(biased, 1u);
    exponent = ({{$I}}(biased) - 126) * {{$I}}(normal);
    return uintBitsToFloat(bits & 0x80000000u | (bits & 0x7fffffu | 0x3f000000u) * normal);
}
{{else if eq .Name "ldexp"}}
{{$T}} txl_ldexp({{$T}} x, {{$I}} exponent) {
    {{$I}} whole = clamp(exponent, -252, 254), first = whole >> 1;
    precise {{$T}} scaled = x * intBitsToFloat(first + 127 << 23) * intBitsToFloat(whole - first + 127 << 23);
    return scaled;
}
{{else if eq .Name "uaddCarry"}}
{{$T}} txl_uaddCarry({{$T}} x, {{$T}} y, out {{$T}} carry) {
    carry = (x & y | (x | y) & ~(x + y)) >> 31;
    return x + y;
}
{{else if eq .Name "usubBorrow"}}
{{$T}} txl_usubBorrow({{$T}} x, {{$T}} y, out {{$T}} borrow) {
    borrow = (~x & y | (~x | y) & x - y) >> 31;
    return x - y;
}
{{else if eq .Name "umulExtended"}}
void txl_umulExtended({{$T}} x, {{$T}} y, out {{$T}} high, out {{$T}} low) {
    {{$T}} a = x & 0xffffu, b = x >> 16, c = y & 0xffffu, d = y >> 16;
    {{$T}} middle = b * c + (a * c >> 16), other = a * d + (middle & 0xffffu);
    high = b * d + (middle >> 16) + (other >> 16);
    low = x * y;
}
{{else}}
void txl_imulExtended({{$T}} x, {{$T}} y, out {{$T}} high, out {{$T}} low) {
    {{$U}} above, below;
    txl_umulExtended({{$U}}(x), {{$U}}(y), above, below);
    high = {{$T}}(above) - (x >> 31 & y) - (y >> 31 & x);
    low = {{$T}}(below);
}
{{end}}
