{{- /* What comes before the user's code. */ -}}
#version {{.Dialect.Version}}
{{if and .Dialect.Doubles (not .Dialect.Emulated) (lt .Dialect.Version 400)}}
#extension GL_ARB_gpu_shader_fp64 : enable
{{end}}
{{if .Shuffles}}
#extension GL_KHR_shader_subgroup_shuffle_relative : require
{{end}}
{{if and .Target .Dialect.Atomics64 (not .Listed)}}
#extension GL_NV_gpu_shader5 : require
#extension GL_NV_shader_atomic_int64 : require
{{end}}
uniform ivec4 txl_box; // the texels to compute: left, top, right, bottom
uniform ivec4 txl_run; // the outputs' width, rows, texels in a row, and fold shift
{{if .Volume}}
uniform ivec3 txl_sides; // their width, height and depth
{{end}}
uniform int txl_step;
{{if .Dialect.LoopLimit}}
uniform int txl_turns; // 2, which the compiler cannot know
{{end}}
{{if or .Dialect.LoopLimit .Watched}}
ivec2 txl_confine(ivec2 position) { return clamp(position, txl_box.xy, txl_box.zw - 1); }
{{end}}

ivec2 txl_position; // of this invocation's texel
ivec2 txl_first;    // the column and row of the first cell in that texel
{{.Position}} txl_spot;     // that cell
int txl_lane;       // a constant once the kernel is inlined
int txl_part;       // which texel of a cell that takes two
int txl_channel;    // which plane is read
bool txl_cut;

{{if .Grouped}}
int txl_group() { return txl_box.x + int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x); }
{{end}}
{{if .Banding.Axis}}{{template "banding.glsl" .}}{{else}}
{{.Position}} txl_cell() { return {{.Position}}(txl_spot.x {{if .Quads}}& ~3{{else}}+ txl_lane{{end}}, txl_spot.y{{if .Volume}}z{{end}}); }
int txl_cellIndex() { return txl_first.y * txl_run.x + txl_first.x + txl_lane; }
{{end}}
int txl_iteration() { return txl_step; }

void txl_enter(ivec2 first) {
    txl_first = first;
{{if .Volume}}
    int z = int(uint(first.y) / uint(txl_sides.y));
    txl_spot = ivec3(first.x, first.y - z * txl_sides.y, z);
{{else}}
    txl_spot = first;
{{end}}
}

{{if and .Volume (or .Masked .Listed)}}
uniform ivec2 txl_inset; // the rows at the top and the bottom of each slice that are not in the region
bool txl_inRows() { return txl_spot.y >= txl_inset.x && txl_spot.y < txl_sides.y - txl_inset.y; }
{{end}}

{{if .Listed}}{{template "batch.glsl" .}}{{else}}
void txl_start(ivec2 position) {
    txl_position = position;
{{if .Grid.Striped}}
    int strip = int(uint(position.x) / uint(txl_run.z));
    ivec2 grid = ivec2(position.x - strip * txl_run.z, (strip << txl_run.w) + position.y);
{{else if .Grid.Stacked}}
    int strip = int(uint(position.y) / uint(txl_run.y));
    ivec2 grid = ivec2((strip << txl_run.w) + position.x, position.y - strip * txl_run.y);
{{else if .Grid.Folded}}
    uint index = uint((position.y << txl_run.w) + position.x), row = index / uint(txl_run.z);
    ivec2 grid = ivec2(index - row * uint(txl_run.z), row);
{{else}}
    ivec2 grid = txl_run.y == 1 ? ivec2((position.y << txl_run.w) + position.x, 0) : position;
{{end}}
{{if eq .Grid.Span 2}}
    txl_enter(ivec2(grid.x >> 1, grid.y));
    txl_part = grid.x & 1;
{{else}}
    txl_enter(ivec2(grid.x * {{.Grid.Lanes}}, grid.y));
{{end}}
}
{{end}}

{{if .Masked}}
uniform ivec4 txl_region;
uniform int txl_lanes;
bool txl_live(int lane) {
    ivec2 p = ivec2(txl_first.x + lane, txl_first.y);
    return (txl_lanes >> lane & 1) != 0 && all(greaterThanEqual(p, txl_region.xy)) && all(lessThan(p, txl_region.zw)){{if .Volume}} && txl_inRows(){{end}}{{if .Banding.Axis}} && txl_needed(lane){{end}};
}
{{else if .Banding.Axis}}
bool txl_live(int lane) { return txl_needed(lane); }
{{else if .Loops}}
bool txl_live(int lane) { return uint(txl_first.x + lane) < uint(txl_run.x) && txl_first.y < txl_run.y; }
{{end}}

{{if .Halves}}{{template "half.glsl" .}}{{end}}
{{if .Rules}}{{template "border.glsl" .}}{{end}}

{{with .Target}}
void txl_emit(int index, {{.Type.Scalar}} value);
{{end}}

{{range .Bound}}
// {{.Name}}
{{if and $.Quads .Writes}}{{.Four}}{{else}}{{.Type}}{{end}} txl_value{{.Index}};
uniform ivec4 txl_dims{{.Index}}; // as txl_run
{{if .Volume}}
uniform ivec3 {{.Sides}};
{{end}}
{{.Position}} txl_size{{.Index}}() { return {{if .Banded}}txl_whole{{else}}{{.Sides}}{{end}}.xy{{if .Volume}}z{{end}}; }
{{template "hide.glsl" .}}
{{if or .Reads $.Grouped}}{{template "locate.glsl" .}}{{end}}
{{if .Before}}
{{.Type}} txl_previous{{.Index}};
{{.Type}} txl_before{{.Index}}() { return txl_previous{{.Index}}; }
{{else if .Scatter}}{{template "scatter.glsl" ($.With .)}}{{else if not .Writes}}
{{.Type}} txl_here{{.Index}}() { return txl_value{{.Index}}; }
{{end}}
{{if .Reads}}{{template "read.glsl" .}}{{end}}
{{if .Gathers}}{{template "gather.glsl" .}}{{end}}
{{end}}

{{range $unit, $_ := .Outputs}}
{{template "write.glsl" .}}
{{if $.Grouped}}
layout({{.Qualifier}}, binding = {{$unit}}) writeonly restrict uniform {{.Letter}}image2D txl_image{{.Index}};
{{template "store.glsl" .}}
{{end}}
{{if $.Masked}}
uniform {{.Letter}}sampler2D{{.Array}} txl_old{{.Index}};
{{end}}
{{end}}
{{range .Stores}}
{{.Texel}} txl_texel{{.ID}};
{{.Decoded}} txl_cells{{.ID}};
{{end}}

{{if .Probing}}{{template "probe.glsl" .}}{{else}}{{template "unchecked.glsl" .}}{{end}}
{{range .Bound}}{{if .Planar}}{{template "planes.glsl" ($.With .)}}{{end}}{{end}}
