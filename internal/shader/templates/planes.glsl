{{- /* The reads of a planar image, whose accessors give one channel. */ -}}
{{$forms := .Forms (and .Pass.Probing (not .Bordered))}}
{{range $forms}}
{{.Result.Scalar}} {{.Name}}_one({{.Params}}, int channel) { txl_channel = channel; return {{.Name}}({{.Args}}); }
{{.Result}} {{.Name}}_all({{.Params}}) { return {{$.Whole .Result (print .Name "_one(" .Args ", #)")}}; }
{{end}}
{{if .Here}}
{{.Cell}} txl_current{{.Index}}_one(int channel) { txl_channel = channel; return txl_current{{.Index}}(); }
{{.Type}} txl_current{{.Index}}_all() { return {{.Whole .Type (print "txl_current" .Index "_one(#)")}}; }
{{end}}
