{{- /* One kernel of a march, run for one cell with the cells that it reads. */ -}}
void txl_run{{.Number}}(int txl_number, {{.Pass.Position}} txl_at
    {{- range $w := .Windows}}{{range $n, $_ := .Cells}}, {{$w.Type}} txl_read{{$w.Index}}_{{$n}}{{end}}{{end}}) {
    txl_step = txl_number;
    txl_spot = txl_at;
{{range $w := .Windows}}
{{range $n, $d := .Cells}}
    {{$w.Variable $d}} = txl_read{{$w.Index}}_{{$n}};
{{end}}
{{if .Writes}}
    txl_value{{.Index}} = {{if .Here}}txl_before{{.Index}}(){{else}}{{.Nothing}}{{end}};
{{end}}
{{end}}
{{if .Resets}}
    {{.Scope.Name "txl_reset"}}();
{{end}}
    {{.Scope.Name "txl_own_main"}}();
}
