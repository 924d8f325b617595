{{- /* The accessors of one image. */ -}}
{{$i := .Index}}{{$dims := print "txl_dims" $i}}
uniform {{.Letter}}sampler2D{{.Array}} txl_sampler{{$i}};
{{.Prototypes}}

{{.Decoded}} txl_decode{{$i}}({{.Texel}} t) {
{{if .Unorm}}
    vec4 v = vec4(ivec4(t)) / {{.Largest}}.0;
    return {{if .Hides}}txl_hide{{$i}}{{end}}(v);
{{else if and .Half (not .Plain)}}
    return txl_fromHalf(t);
{{else}}
    return t;
{{end}}
}
{{.Decoded}} txl_fetch{{$i}}(ivec2 position) {
    return txl_decode{{$i}}(texelFetch(txl_sampler{{$i}}, {{if .Planar}}ivec3(position, txl_channel){{else}}position{{end}}, 0));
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
{{.Cell}} txl_load{{$i}}(int x, int y) {
    uvec4 a = txl_fetch{{$i}}(txl_locate{{$i}}(2 * x, y)), b = txl_fetch{{$i}}(txl_locate{{$i}}(2 * x + 1, y));
    return {{.Cell}}(dvec4(packDouble2x32(a.xy), packDouble2x32(a.zw), packDouble2x32(b.xy), packDouble2x32(b.zw)));
}
{{else}}
{{.Cell}} txl_pick{{$i}}({{.Decoded}} t, int lane) {
{{if eq .Lanes 4}}
    bool odd = (lane & 1) != 0;
    {{.Cell}} low = odd ? t.y : t.x, high = odd ? t.w : t.z;
    return (lane & 2) != 0 ? high : low;
{{else if and .Double (eq .Channels 2)}}
    return dvec2(packDouble2x32(t.xy), packDouble2x32(t.zw));
{{else}}
    return {{if .Double}}packDouble2x32{{end}}({{if eq .Lanes 2}}(lane & 1) != 0 ? t.zw : {{end}}t.{{.Swizzle 0}});
{{end}}
}
{{.Cell}} txl_load{{$i}}(int x, int y) { return txl_pick{{$i}}(txl_fetch{{$i}}(txl_locate{{$i}}(x >> {{.LaneBits}}, y)), x); }
{{end}}

{{if and (or .At .Staggered) (not .Banded)}}
{{.Cell}} txl_at{{$i}}({{.Each "int $"}}) {
    {{.Cell}} v = txl_load{{$i}}({{.On "x" (print "txl_place_%(x, " .Sides ".x)")}}, {{.Row .Sides (print "txl_place_%($, " .Sides ".$)")}});
{{$past := print "uint($) >= uint(" .Sides ".$)"}}
    return {{.Filled "v" $past $past}};
}
{{.Cell}} txl_at{{$i}}(int index) {
    int cells = {{$dims}}.x * {{$dims}}.y, i = txl_place_{{.Rule "x"}}(index, cells);
    int y = {{$dims}}.y == 1 ? 0 : int(uint(i) / uint({{$dims}}.x));
    {{.Cell}} v = txl_load{{$i}}(i - y * {{$dims}}.x, y);
    return {{if .Fills "x"}}uint(index) >= uint(cells) ? {{.Outer "x"}} : {{end}}v;
}
{{end}}

{{if .Near}}
int txl_row{{$i}}({{.Rest "int d$"}}) {
{{if .Staggered}}
    return {{.Row .Sides (print "clamp(txl_spot.$ + d$, 0, " .Sides ".$ - 1)")}};
{{else}}
    return {{.Row .Run (print "txl_step_%(txl_spot.$, d$, " .Run ".$)")}};
{{end}}
}
{{end}}

{{if and .Local (gt .Lanes 1) (not .Rolled)}}{{template "lanes.glsl" .}}{{else}}
{{if .Near}}
{{.Cell}} {{.NearName}}({{.Each "int d$"}}) {
    int x = txl_first.x + txl_lane;
{{if .Staggered}}
    return txl_at{{$i}}(x + dx, {{.Rest "txl_spot.$ + d$"}});
{{else}}
    {{.Cell}} v = txl_load{{$i}}(txl_step_{{.Rule "x"}}(x, dx, txl_run.x), txl_row{{$i}}({{.Rest "d$"}}));
    return {{.Filled "v" "txl_outside(x, dx, txl_run.x)" (print "txl_outside(txl_spot.$, d$, " .Run ".$)")}};
{{end}}
}
{{.Cell}} {{.NearName}}_known({{.Each "int d$"}}) { return {{.NearName}}({{.Each "d$"}}); }
{{end}}
{{if .Here}}
{{.Cell}} txl_current{{$i}}() {
{{if .Staggered}}
    return {{.NearName}}({{.Each "0"}});
{{else if .Aligned}}
    return txl_pick{{$i}}(txl_fetch{{$i}}(txl_position), txl_lane);
{{else}}
    return txl_load{{$i}}(txl_first.x + txl_lane, txl_first.y);
{{end}}
}
{{end}}
{{end}}

{{if .Banded}}{{template "band.glsl" .}}{{end}}

{{if .Near}}
{{.Cell}} txl_near{{$i}}({{.Position}} d) { return txl_near{{$i}}({{.Each "d.$"}}); }
{{.Cell}} txl_near{{$i}}_known({{.Position}} d) { return txl_near{{$i}}_known({{.Each "d.$"}}); }
{{end}}
{{if .At}}
{{.Cell}} txl_at{{$i}}({{.Position}} p) { return txl_at{{$i}}({{.Each "p.$"}}); }
{{end}}

{{range .Between}}{{$b := $.Blended}}{{$z := ""}}
{{- /* A weight of zero must keep out a neighbour that is infinite or NaN. */}}
{{$b}} txl_blend{{$i}}({{$b}} a, {{$b}} b, {{.Scalar}} t) { return t == 0.0 || a == b ? a : a * (1.0 - {{$b.Scalar}}(t)) + b * {{$b.Scalar}}(t); }
{{$b}} txl_across{{$i}}({{$.Position}} c, {{.}} t) {
{{if $.Volume}}{{$z = ", c.z"}}{{end}}
    return txl_blend{{$i}}(
        txl_blend{{$i}}({{$b}}(txl_at{{$i}}(c.x, c.y{{$z}})), {{$b}}(txl_at{{$i}}(c.x + 1, c.y{{$z}})), t.x),
        txl_blend{{$i}}({{$b}}(txl_at{{$i}}(c.x, c.y + 1{{$z}})), {{$b}}(txl_at{{$i}}(c.x + 1, c.y + 1{{$z}})), t.x), t.y);
}
{{$b}} txl_lerpAt{{$i}}({{.}} p) {
    {{.}} corner = floor(p), t = p - corner;
    {{$.Position}} c = {{$.Position}}(clamp(corner, {{.}}(-2147483520.0), {{.}}(2147483520.0)));
{{if $.Volume}}
    return txl_blend{{$i}}(txl_across{{$i}}(c, t), txl_across{{$i}}(c + ivec3(0, 0, 1), t), t.z);
{{else}}
    return txl_across{{$i}}(c, t);
{{end}}
}
{{end}}
