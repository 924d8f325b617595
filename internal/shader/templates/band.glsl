{{- /* The accessors of an image that holds a band, where they differ from an ordinary run's. */ -}}
{{$i := .Index}}{{$a := .Axis}}{{$length := print "txl_whole." $a}}
{{if .Checked}}
void txl_stray{{$i}}(bool beyond) {
    txl_cut = txl_cut || beyond && txl_live(txl_lane) && (txl_suspect == -1 || txl_suspect == {{$i}});
}
{{end}}

{{if and .Near (or .Checked .Seamed)}}
{{.Type}} txl_reach{{$i}}(int dx, int dy, bool known) {
{{if .Checked}}
    txl_stray{{$i}}(d{{$a}} < -txl_whole.w || d{{$a}} > txl_whole.w);
{{end}}
{{if .Seamed}}
    int from = txl_cell().{{$a}};
    if (txl_outside(from, d{{$a}}, {{$length}})) {
        d{{$a}} = txl_beyond_{{.Rule}}(from, d{{$a}}, {{$length}}) - from;
        return {{if eq .Border "zero"}}{{.Type}}(0){{else}}{{.NearName}}(dx, dy){{end}};
    }
{{end}}
    return known ? {{.NearName}}_known(dx, dy) : {{.NearName}}(dx, dy);
}
{{.Type}} txl_near{{$i}}(int dx, int dy) { return txl_reach{{$i}}(dx, dy, false); }
{{.Type}} txl_near{{$i}}_known(int dx, int dy) { return txl_reach{{$i}}(dx, dy, true); }
{{end}}

{{if .At}}
{{.Type}} txl_placed{{$i}}(ivec2 p, bool outside) {
    int d = p.{{$a}} - txl_cell().{{$a}};
{{if eq .Border "wrap"}}
    d += d > {{$length}} >> 1 ? -{{$length}} : -d > {{$length}} >> 1 ? {{$length}} : 0;
{{end}}
    txl_stray{{$i}}(!outside && abs(d) > txl_whole.w);
    p.{{$a}} = clamp(txl_local().{{$a}} + d, 0, txl_run.{{$a}} - 1);
    {{.Type}} v = txl_load{{$i}}(p.x, p.y);
    return outside ? {{.Type}}(0) : v;
}
{{.Type}} txl_at{{$i}}(int x, int y) {
    ivec2 p = ivec2(txl_place_{{.Rule}}(x, txl_whole.x), txl_place_{{.Rule}}(y, txl_whole.y));
    return txl_placed{{$i}}(p, {{if eq .Border "zero"}}p != ivec2(x, y){{else}}false{{end}});
}
{{.Type}} txl_at{{$i}}(ivec2 p) { return txl_at{{$i}}(p.x, p.y); }
{{.Type}} txl_at{{$i}}(int index) {
    txl_stray{{$i}}(txl_whole.x > 2147483647 / txl_whole.y); // an int cannot index such an array
    int i = txl_place_{{.Rule}}(index, txl_whole.x * txl_whole.y), y = int(uint(i) / uint(txl_whole.x));
    return txl_placed{{$i}}(ivec2(i - y * txl_whole.x, y), {{if eq .Border "zero"}}i != index{{else}}false{{end}});
}
{{end}}
