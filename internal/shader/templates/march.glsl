{{- /* What comes before the kernels of a march. Package march explains the method. */ -}}
{{$pass := .Pass}}{{$position := .Pass.Position}}
#version {{$pass.Dialect.Version}}
{{if .Shuffles}}
#extension GL_KHR_shader_subgroup_shuffle_relative : require
{{end}}
uniform ivec3 txl_sides; // of the fields
uniform ivec3 txl_whole; // of the array of which they may hold a band
uniform int txl_origin;  // where that band starts
uniform int txl_pass;    // the first step
uniform ivec3 txl_low, txl_high, txl_start, txl_tiles; // as in march.Tiling
uniform int txl_rows;

{{$position}} txl_spot;
int txl_step, txl_part, txl_channel, txl_member;
{{$position}} txl_cell() { return txl_spot; }
int txl_cellIndex() { return ({{if $pass.Volume}}txl_spot.z * txl_whole.y + {{end}}txl_spot.y) * txl_whole.x + txl_spot.x; }
int txl_iteration() { return txl_step; }

{{if $pass.Halves}}{{template "half.glsl" $pass}}{{end}}
{{template "border.glsl" .}}
{{template "unchecked.glsl" $pass}}

{{range .Parts}}
{{if .Masked}}
uniform ivec3 txl_from{{.Number}}, txl_to{{.Number}};
bool txl_inRegion{{.Number}}({{$position}} p) {
    return all(greaterThanEqual(p, {{$position}}(txl_from{{.Number}}))) && all(lessThan(p, {{$position}}(txl_to{{.Number}})));
}
{{end}}
{{range $w := .Windows}}{{$i := .Index}}
// {{.Name}}
{{.Type}} txl_value{{$i}};
uniform ivec4 txl_dims{{$i}};
{{if .Volume}}
uniform ivec3 {{.Sides}};
{{end}}
{{.Position}} txl_size{{$i}}() { return {{if .Field}}txl_whole{{else}}{{.Sides}}{{end}}.xy{{if .Volume}}z{{end}}; }
{{template "hide.glsl" .}}
{{template "locate.glsl" .}}
{{template "read.glsl" .Table}}
{{range .Cells}}
{{$w.Type}} {{$w.Variable .}};
{{end}}
{{if .Here}}
{{.Type}} txl_{{if .Writes}}before{{else}}here{{end}}{{$i}}() { return {{.Own}}; }
{{.Cell}} txl_current{{$i}}() { return {{.Own}}{{.Channel}}; }
{{end}}
{{if .Near}}
{{range $suffix := list "" "_known"}}
{{$w.Cell}} txl_near{{$i}}{{$suffix}}({{$w.Each "int d$"}}) { return {{$w.Select}}; }
{{$w.Cell}} txl_near{{$i}}{{$suffix}}({{$w.Position}} d) { return txl_near{{$i}}{{$suffix}}({{$w.Each "d.$"}}); }
{{end}}
{{end}}
{{if .Planar}}{{template "planes.glsl" ($pass.With .Binding)}}{{end}}
{{end}}
{{end}}
