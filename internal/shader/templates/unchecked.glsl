{{- /* The built-ins of checked mode, where that is off. */ -}}
{{if .Asserts}}
void txl_assert(bool holds) {}
{{end}}
{{if .Traces}}{{range .Traceable}}
{{.}} txl_trace({{.}} v) { return v; }
{{end}}{{end}}
