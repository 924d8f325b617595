{{- /* What comes after the user's code: the kernel run for each cell of a texel. */ -}}
{{define "stored"}}{{if .Double}}txl_words{{.Index}}({{.Value}}){{else}}{{.Value}}{{end}}{{end}}
void txl_runLane(int lane) {
    txl_lane = lane;
{{range .Bound}}
{{if .Here}}
    txl_value{{.Index}} = txl_current{{.Index}}{{if .Planar}}_all{{end}}();
{{if .Before}}
    txl_previous{{.Index}} = txl_value{{.Index}};
{{end}}
{{else if .Writes}}
    txl_value{{.Index}} = {{if $.Quads}}{{.Four}}(0){{else}}{{.Nothing}}{{end}};
{{end}}
{{end}}
{{if .Resets}}
    txl_reset();
{{end}}
    txl_own_main();
}

void txl_compute(ivec2 position) {
    txl_start(position);
{{if .Listed}}
{{if .Probing}}
    txl_startProbe();
{{end}}
    {{if .Volume}}if (txl_inRows()) {{end}}txl_runLane(0);
{{else}}
{{if .Checked}}
    txl_cut = false;
{{end}}
{{range .Bound}}{{if .Shared}}
    txl_share{{.Index}}();
{{end}}{{if .Gathered}}
    txl_gather{{.Index}}();
{{end}}{{end}}
{{range .Stores}}
    txl_cells{{.ID}} = {{.Decoded}}(0);
{{end}}
{{if .Quads}}
    {{if .Loops}}if (txl_live(0)) {{end}}txl_runLane(0);
{{range .Outputs}}
{{if .Double}}
    dvec2 pair{{.Index}} = (txl_first.x & 2) == 0 ? txl_value{{.Index}}.xy : txl_value{{.Index}}.zw;
    txl_cells{{.Index}} = uvec4(txl_words{{.Index}}(pair{{.Index}}.x), txl_words{{.Index}}(pair{{.Index}}.y));
{{else}}
    txl_cells{{.Index}} = txl_value{{.Index}};
{{end}}
{{end}}
{{else if .Rolled}}
    // The width is positive, but the compiler cannot know that, and so leaves this a loop.
    for (int lane = 0; lane < {{.Grid.Lanes}} + min(txl_run.x, 0); lane++) {
        {{if .Loops}}if (txl_live(lane)) {{end}}{
            txl_runLane(lane);
{{range $output := .Stores}}{{range $lane := $.Grid.Lanes}}
            if (lane == {{$lane}}) txl_cells{{$output.ID}}.{{$output.Swizzle $lane}} = {{template "stored" $output}};
{{end}}{{end}}
        }
    }
{{else}}
{{- /* A lane with no cell to compute may run if the kernel has no loop, which might never end on
what that lane reads. Guards nest where they can, so that a lane reuses the fetches before it. */}}
{{range $lane := .Grid.Lanes}}
{{if $.Loops}}
    if (txl_live({{$lane}})) {
{{end}}
    txl_runLane({{$lane}});
{{range $.Stores}}
    txl_cells{{.ID}}.{{.Swizzle $lane}} = {{template "stored" .}};
{{end}}
{{if and $.Loops $.Gapped}}
    }
{{end}}
{{end}}
{{if and .Loops (not .Gapped)}}
    {{range .Grid.Lanes}}}{{end}}
{{end}}
{{end}}
{{range $output := .Stores}}
    txl_texel{{.ID}} = txl_encode{{.Index}}(txl_cells{{.ID}});
{{if $.Masked}}
    {{.Texel}} kept{{.ID}} = texelFetch(txl_old{{.Index}}, {{.Place "txl_position"}}, 0);
{{range $lane := $.Grid.Lanes}}
    if (!txl_live({{$lane}})) txl_texel{{$output.ID}}.{{$output.Swizzle $lane}} = kept{{$output.ID}}.{{$output.Swizzle $lane}};
{{end}}
{{end}}
{{end}}
{{end}}
{{if .Limited}}
    // Once the driver's budget of turns is spent, every loop ends after its first.
    int turns = 0;
    for (int i = 0; i < txl_turns; i++) turns = 2 * turns + 1;
{{end}}
{{if .Probing}}
    txl_texel{{len .Images}} = txl_record({{if .Limited}}turns != 3{{else}}false{{end}});
{{else if .Limited}}
    txl_cut = {{if .Checked}}txl_cut || {{end}}turns != 3;
{{end}}
}
