{{- /* How one output's cells become a texel. */ -}}
{{$i := .Index}}

{{if .Double}}
{{if eq .Cell.Rows 1}}
uvec2 txl_words{{$i}}(double v) { return unpackDouble2x32(v); }
{{else}}
uvec4 txl_words{{$i}}({{.Type}} v) {
    dvec2 pair = {{if eq .Span 2}}txl_part == 1 ? v.{{if eq .Channels 3}}zz{{else}}zw{{end}} : {{end}}v.xy;
    return uvec4(unpackDouble2x32(pair.x), unpackDouble2x32(pair.y));
}
{{end}}
{{end}}

{{.Texel}} txl_encode{{$i}}({{.Decoded}} v) {
{{if .Unorm}}
{{if .Hides}}
    v = txl_hide{{$i}}(v);
{{end}}
    return uvec4(ivec4(mix(vec4(0), min(v, 1.0), greaterThan(v, vec4(0))) * {{.Largest}}.0 + 0.5));
{{else if .Half}}
    return {{if .Plain}}txl_fromHalf{{end}}(txl_toHalf(v));
{{else if eq .Bits 32}}
    return v;
{{else if .Element.Signed}}
    return v << (32 - {{.Bits}}) >> (32 - {{.Bits}}); // a driver would saturate
{{else}}
    return v & {{.Largest}}u; // a driver would saturate
{{end}}
}
