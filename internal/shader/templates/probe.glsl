{{- /* What a probe adds before the user's code. It has no loop, which would draw on llvmpipe's budget of turns. */ -}}
const int txl_cutShort = 1, txl_asserted = 2, txl_outsideNear = 3, txl_outsideAt = 4, txl_outsideIndex = 5,
    txl_outsideLerp = 6, txl_wroteNaN = 7, txl_wroteInfinity = 8, txl_outsideArray = 9, txl_zeroDivisor = 10,
    txl_negativeOperand = 11, txl_longShift = 12;

ivec4 txl_fault;  // the cell's first: its kind and site, and where it read
vec3 txl_between; // where lerpAt read

// After a read past the halo the cell's values mean nothing, and the run itself reports that read.
bool txl_sound() { return txl_fault.x == 0 && !txl_cut; }
void txl_require(bool holds, int kind, int site, ivec3 place) {
    if (!holds && txl_sound()) txl_fault = ivec4(kind | site << 8, place);
}
void txl_require(bool holds, int kind, int site, ivec2 place) { txl_require(holds, kind, site, ivec3(place, 0)); }
void txl_assert(int site, bool holds) { txl_require(holds, txl_asserted, site, ivec2(0)); }

{{if .Guarded}}
int txl_index(int site, int i, int length) {
    txl_require(uint(i) < uint(length), txl_outsideArray, site, ivec2(i, length));
    return clamp(i, 0, length - 1);
}
{{end}}
{{range .Guarded}}{{$signed := eq .Scalar.String "int"}}
{{if eq .Rows 1}}
{{.}} txl_nonzero(int site, {{.}} y) { txl_require(int(y) != 0, txl_zeroDivisor, site, ivec2(0)); return y; }
{{.}} txl_natural(int site, {{.}} x) { txl_require(x >= {{.}}(0), txl_negativeOperand, site, ivec2(x, 0)); return x; }
{{.}} txl_count(int site, {{.}} n) { txl_require(uint(n) < 32u, txl_longShift, site, ivec2(n, 0)); return n; }
{{else}}{{$type := .}}{{$rest := slice "xyzw" 1 .Rows}}
{{range $check := words "nonzero natural count"}}
{{$type}} txl_{{$check}}(int site, {{$type}} v) { return {{$type}}(txl_{{$check}}(site, v.x), txl_{{$check}}(site, v.{{$rest}})); }
{{end}}
{{end}}
{{.}} txl_modulus(int site, {{.}} y) { return txl_natural(site, txl_nonzero(site, y)); }
{{if $signed}}
{{.}} txl_reduce(int site, inout {{.}} x, {{.}} y) { return x = txl_natural(site, x) % max(y, 1); }
{{end}}
{{end}}

uint txl_bits(float x) {
{{if ge .Dialect.Version 330}}
    return floatBitsToUint(x);
{{else}}
    float a = abs(x);
    uint e = 127u, negative = x < 0.0 || 1.0 / x < 0.0 ? 0x80000000u : 0u;
    if (a < 1.0) { a *= exp2(126.0); e = 1u; }
    if (a >= exp2(64.0)) { a *= exp2(-64.0); e += 64u; }
    if (a >= exp2(32.0)) { a *= exp2(-32.0); e += 32u; }
    if (a >= 65536.0) { a /= 65536.0; e += 16u; }
    if (a >= 256.0) { a /= 256.0; e += 8u; }
    if (a >= 16.0) { a /= 16.0; e += 4u; }
    if (a >= 4.0) { a /= 4.0; e += 2u; }
    if (a >= 2.0) { a /= 2.0; e += 1u; }
    uint magnitude = isinf(x) ? 0x7f800000u : a < 1.0 ? 0u : (e - 1u << 23) + uint(a * 8388608.0);
    return isnan(x) ? 0x7fc00000u : negative | magnitude;
{{end}}
}

uint txl_calls; // of trace
uvec2 txl_call; // the site and type of the call that this texel describes
uvec4 txl_low, txl_high;
vec4 txl_floats;
{{if .Traces}}
bool txl_describes(int site, int type) {
    bool chosen = txl_sound() && txl_calls == uint(txl_slot) / 3u;
    txl_calls += uint(txl_sound() && txl_calls < 0x7fffffffu);
    if (chosen) txl_call = uvec2(site, type);
    return chosen;
}
{{range .Traceable}}{{$c := slice "xyzw" 0 .Rows}}
{{.}} txl_trace(int site, {{.}} v) {
    if (txl_describes(site, {{printf "%d" .Scalar}} * 8 + {{.Rows}})) {
{{if eq .Scalar.String "float"}}
        txl_floats.{{$c}} = v;
{{else if eq .Scalar.String "double"}}{{$vector := gt .Rows 1}}
{{range .Rows}}
        uvec2 words{{.}} = unpackDouble2x32(v{{if $vector}}[{{.}}]{{end}});
        txl_low[{{.}}] = words{{.}}.x;
        txl_high[{{.}}] = words{{.}}.y;
{{end}}
{{else}}
        txl_low.{{$c}} = {{if eq .Rows 1}}uint{{else}}uvec{{.Rows}}{{end}}(v);
{{end}}
    }
    return v;
}
{{end}}
{{end}}

{{range $b := .Bound}}{{$i := .Index}}{{$size := print .Position " size = txl_size" $i "();"}}
{{if and .Near (not .Bordered)}}
{{.Cell}} txl_near{{$i}}_guarded(int site, {{.Position}} d) {
    {{$size}}
    {{.Position}} c = txl_cell();
{{if .Staggered}}
    txl_require({{.Unruled "uint(c.$ + d.$) < uint(size.$)"}}, txl_outsideNear, site, d);
{{else}}
    txl_require({{.Unruled "!txl_outside(c.$, d.$, size.$)"}}, txl_outsideNear, site, d);
{{end}}
    return txl_near{{$i}}(d);
}
{{.Cell}} txl_near{{$i}}_guarded(int site, {{.Each "int d$"}}) { return txl_near{{$i}}_guarded(site, {{.Position}}({{.Each "d$"}})); }
{{end}}
{{if and .At (not .Bordered)}}
{{.Cell}} txl_at{{$i}}_guarded(int site, {{.Position}} p) {
    {{$size}}
    txl_require({{.Unruled "uint(p.$) < uint(size.$)"}}, txl_outsideAt, site, p);
    return txl_at{{$i}}(p);
}
{{.Cell}} txl_at{{$i}}_guarded(int site, {{.Each "int $"}}) { return txl_at{{$i}}_guarded(site, {{.Position}}({{.Each "$"}})); }
{{.Cell}} txl_at{{$i}}_guarded(int site, int index) {
{{if not (index .Borders 0).Written}}
    {{$size}}
    txl_require(index >= 0 && uint(index) / uint(size.x){{if .Volume}} / uint(size.z){{end}} < uint(size.y), txl_outsideIndex, site, ivec2(index, 0));
{{end}}
    return txl_at{{$i}}(index);
}
{{range .Between}}
{{$b.Blended}} txl_lerpAt{{$i}}_guarded(int site, {{.}} p) {
    // A neighbour of weight zero is not read.
    {{$size}}
    {{.}} corner = floor(p), t = p - corner;
    {{$b.Position}} c = {{$b.Position}}(clamp(corner, {{.}}(-2147483520.0), {{.}}(2147483520.0)));
    bool inside = {{$b.Unruled "uint(c.$ + int(t.$ == 1.0)) < uint(size.$) && uint(c.$ + int(t.$ != 0.0)) < uint(size.$) && !isnan(p.$)"}};
    if (txl_sound()) txl_between = vec3(p{{if not $b.Volume}}, 0{{end}});
    txl_require(inside, txl_outsideLerp, site, ivec2(0));
    return txl_lerpAt{{$i}}(p);
}
{{end}}
{{end}}
{{if and .Floating (or .Writes .Scatter)}}
int txl_flaw{{$i}}({{.Type}} v) {
    bool infinite = false{{range .Parts}} || {{if $b.Half}}abs(v{{.}}) >= 65520.0{{else}}isinf(v{{.}}){{end}}{{end}};
    return false{{range .Parts}} || isnan(v{{.}}){{end}} ? txl_wroteNaN : infinite ? txl_wroteInfinity : 0;
}
{{if .Scatter}}
{{.Type}} txl_finite{{$i}}(int site, {{.Type}} v) {
{{if $.Finite}}
    txl_require(txl_flaw{{$i}}(v) == 0, txl_flaw{{$i}}(v), site, ivec2(0));
{{end}}
    return v;
}
{{else}}
int txl_blamed{{$i}}; // the site since which the output has not been finite, or its declaration
int txl_flaw{{$i}}() { return txl_flaw{{$i}}(txl_value{{$i}}); }
void txl_wrote{{$i}}(int site) {
    txl_blamed{{$i}} = txl_flaw{{$i}}() == 0 ? {{.Index}} : txl_blamed{{$i}} == {{.Index}} ? site : txl_blamed{{$i}};
}
{{end}}
{{end}}
{{end}}

void txl_startProbe() {
    txl_cut = false;
    txl_fault = ivec4(0);
    txl_between = vec3(0);
    txl_calls = 0u;
    txl_call = uvec2(0);
    txl_low = txl_high = uvec4(0);
    txl_floats = vec4(0);
{{range .Bound}}{{if and .Writes .Floating}}
    txl_blamed{{.Index}} = {{.Index}};
{{end}}{{end}}
}

uvec4 txl_record(bool cut) {
{{range .Bound}}{{if and $.Finite .Writes .Floating}}
    if ({{if $.Volume}}txl_inRows(){{else}}true{{end}}) txl_require(txl_flaw{{.Index}}() == 0, txl_flaw{{.Index}}(), txl_blamed{{.Index}}, ivec2(0));
{{end}}{{end}}
    if (cut) return uvec4(txl_cutShort, 0, 0, 0);
    bool tracing = txl_batch.w != 0;
    vec4 f = tracing ? txl_floats : txl_between.xyzz;
    uvec4 bits = uvec4(txl_bits(f.x), txl_bits(f.y), txl_bits(f.z), txl_bits(f.w));
    if (!tracing) return uvec4(txl_fault.x, (txl_fault.x & 255) == txl_outsideLerp ? bits.xyz : uvec3(txl_fault.yzw));
    uint part = uint(txl_slot) % 3u;
    return part == 0u ? uvec4(0u, txl_call, txl_calls) : part == 2u ? txl_high : txl_call.y < 8u ? bits : txl_low;
}
