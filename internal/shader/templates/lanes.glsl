{{- /* Reads relative to the cell, from an image with several cells in a texel. Where an offset is
known, lane and across are constants, and all that is left of a read is a select or two. */ -}}
{{$i := .Index}}{{$last := print "txl_dims" $i ".z - 1"}}
{{$lane := "txl_lane"}}{{if .PhaseMask}}{{$lane = print "(txl_first.x & " .PhaseMask ") + txl_lane"}}{{end}}
{{$ring := and .Aligned (eq .Border "wrap")}}

{{.Decoded}} txl_around{{$i}}(int across, int dy) {
    int column = (txl_first.x >> {{.LaneBits}}) + across;
{{if $ring}}
    column = across == -1 ? (column < 0 ? {{$last}} : column) : across == 1 ? (column > {{$last}} ? 0 : column) : column;
{{end}}
    column = across < 0 ? max(column, 0) : across > 0 ? min(column, {{$last}}) : column;
    ivec2 position = txl_locate{{$i}}(column, {{if .Near}}txl_step_{{.Rule}}(txl_first.y, dy, txl_run.y){{else}}txl_first.y{{end}});
    return txl_fetch{{$i}}({{if .Aligned}}across == 0 && dy == 0 ? txl_position : {{end}}position);
}

{{if .Shared}}
{{.Decoded}} txl_shared{{$i}}[{{len .Shared}}];
{{if .Borrowed}}
// Whether no invocation of the subgroup computes the next texel of the row.
bool txl_rim{{$i}}(int across) {
    int column = txl_first.x >> {{.LaneBits}}, place = int(gl_SubgroupInvocationID) & 15;
    return across < 0 ? place == 0 || column == 0 : place == 15 || column >= {{$last}} || txl_position.x + 1 >= txl_box.z;
}
{{end}}
void txl_share{{$i}}() {
{{range $n, $t := .Shared}}
{{if $.Borrows $n}}
    txl_shared{{$i}}[{{$n}}] = {{$.Decoded}}(0);
    if (txl_rim{{$i}}({{.X}}))
{{end}}
    txl_shared{{$i}}[{{$n}}] = txl_around{{$i}}({{.X}}, {{.Y}});
{{end}}
{{range .Borrowed}}
    {{$.Decoded}} lent{{.To}} = subgroupShuffle{{if lt .Across 0}}Up{{else}}Down{{end}}(txl_shared{{$i}}[{{.From}}], 1u);
    txl_shared{{$i}}[{{.To}}] = txl_rim{{$i}}({{.Across}}) ? txl_shared{{$i}}[{{.To}}] : lent{{.To}};
{{end}}
}
{{end}}
{{.Decoded}} txl_texelAt{{$i}}(int across, int dy, bool known) {
    return {{range $n, $t := .Shared}}known && across == {{.X}} && dy == {{.Y}} ? txl_shared{{$i}}[{{$n}}] : {{end}}txl_around{{$i}}(across, dy);
}

{{.Type}} txl_current{{$i}}() { return txl_pick{{$i}}(txl_texelAt{{$i}}(txl_lane >> {{.LaneBits}}, 0, true), {{$lane}}); }

{{if .Near}}
{{.Type}} txl_read{{$i}}(int dx, int dy, bool known) {
    int x = txl_first.x + txl_lane, lane = {{$lane}} + (dx & ({{.Lanes}} - 1));
    int across = (dx >> {{.LaneBits}}) + (lane >> {{.LaneBits}});
    {{.Decoded}} t = txl_texelAt{{$i}}(across, dy, known);
    {{.Type}} v = txl_pick{{$i}}(t, lane);
    bool before = dx < -x, after = dx >= txl_run.x - x, beside = dx > 0 ? after : across < 0 ? before : false;
{{if eq .Border "zero"}}
    return beside || txl_outside(txl_first.y, dy, txl_run.y) ? {{.Type}}(0) : v;
{{else}}
    if ({{if eq .Border "clamp"}}true{{else if or $ring (eq .Border "mirror")}}known && (dx == 1 || dx == -1){{else}}false{{end}}) {
{{if $ring}}
        if (dx == 1) t = txl_texelAt{{$i}}(1, dy, known);
{{end}}
        {{.Type}} edge = txl_pick{{$i}}(t, dx {{if $ring}}>{{else}}<{{end}} 0 ? 0 : txl_run.x - 1);
        v = beside ? edge : v;
    } else if (beside) {
        v = txl_load{{$i}}(txl_beyond_{{.Rule}}(x, dx, txl_run.x), txl_step_{{.Rule}}(txl_first.y, dy, txl_run.y));
    }
    return v;
{{end}}
}
{{.Type}} {{.NearName}}(int dx, int dy) { return txl_read{{$i}}(dx, dy, false); }
{{.Type}} {{.NearName}}_known(int dx, int dy) { return txl_read{{$i}}(dx, dy, true); }
{{end}}
