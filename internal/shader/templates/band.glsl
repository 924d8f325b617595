{{- /* The accessors of an image that holds a band, where they differ from an ordinary run's. */ -}}
{{$i := .Index}}{{$a := .Axis}}{{$length := print "txl_whole." $a}}{{$d := .Each "d$"}}
{{if .Checked}}
void txl_stray{{$i}}(bool beyond) {
    txl_cut = txl_cut || beyond && txl_live(txl_lane) && (txl_suspect == -1 || txl_suspect == {{$i}});
}
{{end}}

{{if and .Near (or .Checked .Seamed)}}
{{.Cell}} txl_reach{{$i}}({{.Each "int d$"}}, bool known) {
{{if .Checked}}
    txl_stray{{$i}}(d{{$a}} < -txl_band.y || d{{$a}} > txl_band.y);
{{end}}
{{if .Seamed}}{{$past := "txl_outside(from.$, d$, txl_whole.$)"}}
    {{.Position}} from = txl_cell();
    if ({{.On $a $past}}) {
{{if .Fills $a}}
        return {{.Filled (.Outer $a) $past $past}};
{{else}}
        d{{$a}} = txl_beyond_{{.Rule $a}}(from.{{$a}}, d{{$a}}, {{$length}}) - from.{{$a}};
        return {{.NearName}}({{$d}});
{{end}}
    }
{{end}}
    return known ? {{.NearName}}_known({{$d}}) : {{.NearName}}({{$d}});
}
{{.Cell}} txl_near{{$i}}({{.Each "int d$"}}) { return txl_reach{{$i}}({{$d}}, false); }
{{.Cell}} txl_near{{$i}}_known({{.Each "int d$"}}) { return txl_reach{{$i}}({{$d}}, true); }
{{end}}

{{if .At}}
{{.Cell}} txl_placed{{$i}}({{.Position}} p, bool outside) {
    int d = p.{{$a}} - txl_cell().{{$a}};
{{if eq (.Rule $a) "wrap"}}
    d += d > {{$length}} >> 1 ? -{{$length}} : -d > {{$length}} >> 1 ? {{$length}} : 0;
{{end}}
    txl_stray{{$i}}(!outside && abs(d) > txl_band.y);
    p.{{$a}} = clamp(txl_local().{{$a}} + d, 0, {{.Run}}.{{$a}} - 1);
    return txl_load{{$i}}(p.x, {{.Row .Run "p.$"}});
}
{{.Cell}} txl_at{{$i}}({{.Each "int $"}}) {
    {{.Position}} p = {{.Position}}({{.Each "txl_place_%($, txl_whole.$)"}});
    {{.Cell}} v = txl_placed{{$i}}(p, false{{range .Letters}}{{if $.Fills .}} || p.{{.}} != {{.}}{{end}}{{end}});
    return {{.Filled "v" "p.x != x" "p.$ != $"}};
}
{{.Cell}} txl_at{{$i}}(int index) {
    txl_stray{{$i}}(txl_whole.x > 2147483647 / txl_whole.y / txl_whole.z); // an int cannot index such an array
    int i = txl_place_{{.Rule "x"}}(index, txl_whole.x * txl_whole.y * txl_whole.z), row = int(uint(i) / uint(txl_whole.x));
    bool outside = {{if .Fills "x"}}i != index{{else}}false{{end}};
    {{.Cell}} v = txl_placed{{$i}}({{.Position}}(i - row * txl_whole.x, {{if .Volume}}row % txl_whole.y, row / txl_whole.y{{else}}row{{end}}), outside);
    return {{if .Fills "x"}}outside ? {{.Outer "x"}} : {{end}}v;
}
{{end}}
