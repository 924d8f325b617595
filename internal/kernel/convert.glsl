{{- /* Copies an image to another layout; see conversion. */ -}}
{{.Source.Layout}} in {{.Source.Type}} source;
{{.Target.Layout}} {{if .Keep}}inout{{else}}out{{end}} {{.Target.Type}} target;

{{$s := .Target.Type.Scalar}}
{{$s}} merged({{$s}} old, {{$s}} v) {
{{if and .Merge (ne .Merge "add") .Limits}}
    v = clamp(v, {{.Limits}});
{{end}}
{{if not .Keep}}
    return v;
{{else if eq .Merge "add"}}
    return old + v;
{{else}}
    return {{if $s.Floating}}isnan(old) || {{end}}old {{if eq .Merge "min"}}<{{else}}>{{end}} v ? old : v;
{{end}}
}

void main() {
{{if eq .Move "split"}}
    int channel = cellIndex % {{.Stride}};
    {{.Source.Type}} v = at(source, cellIndex / {{.Stride}});
    target = {{if .Source.Type.IsScalar}}v{{else}}channel < {{.Source.Type.Len}} ? v[channel] : {{$s}}(0){{end}};
{{else if eq .Move "join"}}{{range $channel := .Target.Type.Components}}{{$part := "target"}}
{{if not $.Target.Type.IsScalar}}{{$part = printf "target[%d]" $channel}}{{end}}
    {{$part}} = merged({{$part}}, at(source, cellIndex * {{$.Stride}} + {{$channel}}));
{{end}}{{else}}
    target = {{.Target.Type}}({{if eq .Move "flip"}}at(source, cell.x, size(source).y - 1 - cell.y){{else if .Move}}at(source, cellIndex){{else}}source{{end}}{{.Alpha}});
{{end}}
}
