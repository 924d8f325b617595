{{- /* The accessors of one image. */ -}}
{{$i := .Index}}{{$dims := print "txl_dims" $i}}
uniform {{.Letter}}sampler2D txl_sampler{{$i}};

{{.Decoded}} txl_fetch{{$i}}(ivec2 position) {
    {{.Texel}} t = texelFetch(txl_sampler{{$i}}, position, 0);
{{if .Unorm}}
    return vec4(ivec4(t)) / {{.Largest}}.0;
{{else if and .Half (not .Plain)}}
    return txl_fromHalf(t);
{{else}}
    return t;
{{end}}
}

{{if .Quad}}
{{.Four}} txl_quad{{$i}}(int q, int y) {
{{if .Double}}
    uvec4 a = txl_fetch{{$i}}(txl_locate{{$i}}(2 * q, y)), b = txl_fetch{{$i}}(txl_locate{{$i}}(2 * q + 1, y));
    return dvec4(packDouble2x32(a.xy), packDouble2x32(a.zw), packDouble2x32(b.xy), packDouble2x32(b.zw));
{{else}}
    return txl_fetch{{$i}}(txl_locate{{$i}}(q, y));
{{end}}
}
{{end}}

{{if eq .Span 2}}
{{.Type}} txl_load{{$i}}(int x, int y) {
    uvec4 a = txl_fetch{{$i}}(txl_locate{{$i}}(2 * x, y)), b = txl_fetch{{$i}}(txl_locate{{$i}}(2 * x + 1, y));
    return {{.Type}}(dvec4(packDouble2x32(a.xy), packDouble2x32(a.zw), packDouble2x32(b.xy), packDouble2x32(b.zw)));
}
{{else}}
{{.Type}} txl_pick{{$i}}({{.Decoded}} t, int lane) {
{{if eq .Lanes 4}}
    bool odd = (lane & 1) != 0;
    {{.Type}} low = odd ? t.y : t.x, high = odd ? t.w : t.z;
    return (lane & 2) != 0 ? high : low;
{{else if and .Double (eq .Channels 2)}}
    return dvec2(packDouble2x32(t.xy), packDouble2x32(t.zw));
{{else}}
    return {{if .Double}}packDouble2x32{{end}}({{if eq .Lanes 2}}(lane & 1) != 0 ? t.zw : {{end}}t.{{.Swizzle 0}});
{{end}}
}
{{.Type}} txl_load{{$i}}(int x, int y) { return txl_pick{{$i}}(txl_fetch{{$i}}(txl_locate{{$i}}(x >> {{.LaneBits}}, y)), x); }
{{end}}

{{if and .Local (gt .Lanes 1) (not .Rolled)}}{{template "lanes.glsl" .}}{{else}}
{{if .Here}}
{{.Type}} txl_current{{$i}}() {
{{if .Aligned}}
    return txl_pick{{$i}}(txl_fetch{{$i}}(txl_position), txl_lane);
{{else}}
    return txl_load{{$i}}(txl_first.x + txl_lane, txl_first.y);
{{end}}
}
{{end}}
{{if .Near}}
{{.Type}} {{.NearName}}(int dx, int dy) {
    int x = txl_first.x + txl_lane;
    {{.Type}} v = txl_load{{$i}}(txl_step_{{.Rule}}(x, dx, txl_run.x), txl_step_{{.Rule}}(txl_first.y, dy, txl_run.y));
    return {{if eq .Border "zero"}}txl_outside(x, dx, txl_run.x) || txl_outside(txl_first.y, dy, txl_run.y) ? {{.Type}}(0) : {{end}}v;
}
{{.Type}} {{.NearName}}_known(int dx, int dy) { return {{.NearName}}(dx, dy); }
{{end}}
{{end}}

{{if .Banded}}{{template "band.glsl" .}}{{else if .At}}
{{.Type}} txl_at{{$i}}(int x, int y) {
    {{.Type}} v = txl_load{{$i}}(txl_place_{{.Rule}}(x, {{$dims}}.x), txl_place_{{.Rule}}(y, {{$dims}}.y));
    return {{if eq .Border "zero"}}uint(x) >= uint({{$dims}}.x) || uint(y) >= uint({{$dims}}.y) ? {{.Type}}(0) : {{end}}v;
}
{{.Type}} txl_at{{$i}}(ivec2 p) { return txl_at{{$i}}(p.x, p.y); }
{{.Type}} txl_at{{$i}}(int index) {
    int cells = {{$dims}}.x * {{$dims}}.y, i = txl_place_{{.Rule}}(index, cells);
    int y = {{$dims}}.y == 1 ? 0 : int(uint(i) / uint({{$dims}}.x));
    {{.Type}} v = txl_load{{$i}}(i - y * {{$dims}}.x, y);
    return {{if eq .Border "zero"}}uint(index) >= uint(cells) ? {{.Type}}(0) : {{end}}v;
}
{{end}}

{{if .Lerp}}
{{- /* A weight of zero must keep out a neighbour that is infinite or NaN. */}}
{{.Blended}} txl_blend{{$i}}({{.Blended}} a, {{.Blended}} b, float t) { return t == 0.0 || a == b ? a : a * (1.0 - {{.Blended.Scalar}}(t)) + b * t; }
{{.Blended}} txl_lerpAt{{$i}}(vec2 p) {
    vec2 corner = floor(p), t = p - corner;
    ivec2 c = ivec2(clamp(corner, -2147483520.0, 2147483520.0));
    return txl_blend{{$i}}(
        txl_blend{{$i}}({{.Blended}}(txl_at{{$i}}(c.x, c.y)), {{.Blended}}(txl_at{{$i}}(c.x + 1, c.y)), t.x),
        txl_blend{{$i}}({{.Blended}}(txl_at{{$i}}(c.x, c.y + 1)), {{.Blended}}(txl_at{{$i}}(c.x + 1, c.y + 1)), t.x), t.y);
}
{{end}}
