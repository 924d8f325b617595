{{- /* addAt, minAt or maxAt for one image. They do nothing unless the pass is that image's. */ -}}
{{$i := .Index}}{{$name := print "txl_" .Scatter "At" $i}}{{$dims := print "txl_dims" $i}}
{{if .Emits}}
void txl_land{{$i}}(int index, {{.Type}} v, bool inside) {
    if (inside{{if not .Pass.Listed}} && txl_live(txl_lane){{if eq .Pass.Grid.Span 2}} && txl_part == 0{{end}}{{end}}) {
{{range $channel, $part := .Parts}}
        txl_emit(index * {{$.Channels}} + {{$channel}}, v{{$part}});
{{end}}
    }
}
{{end}}
void {{$name}}({{.Each "int $"}}, {{.Type}} v) {
{{if .Emits}}
{{range .Letters}}{{if eq ($.Rule .) "wrap"}}
    {{.}} = txl_place_wrap({{.}}, {{$.Sides}}.{{.}});
{{end}}{{end}}
    txl_land{{$i}}(({{.Row .Sides "$"}}) * {{$dims}}.x + x, v, {{.All (print "uint($) < uint(" .Sides ".$)")}});
{{end}}
}
void {{$name}}({{.Position}} p, {{.Type}} v) { {{$name}}({{.Each "p.$"}}, v); }
void {{$name}}(int index, {{.Type}} v) {
{{if .Emits}}
    int cells = {{$dims}}.x * {{$dims}}.y;
{{if eq (.Rule "x") "wrap"}}
    index = txl_place_wrap(index, cells);
{{end}}
    txl_land{{$i}}(index, v, uint(index) < uint(cells));
{{end}}
}
