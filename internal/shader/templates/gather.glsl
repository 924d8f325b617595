{{- /* The reads of one image at constant offsets, in a kernel that has many. */ -}}
{{$i := .Index}}{{$cells := .Gathered}}
{{if $cells}}
{{.Type}} txl_gathered{{$i}}[{{len $cells}}];
void txl_gather{{$i}}() {
    txl_lane = 0;
{{range $n, $c := $cells}}
    txl_gathered{{$i}}[{{$n}}] = txl_near{{$i}}_known({{$.Offset .}});
{{end}}
}
{{end}}
{{range $n, $d := .Fixed}}
{{$.Type}} txl_near{{$i}}_fixed{{$n}}() { return {{if $cells}}txl_gathered{{$i}}[{{place $cells $d}} + txl_lane]{{else}}txl_near{{$i}}_known({{$.Offset .}}){{end}}; }
{{end}}
