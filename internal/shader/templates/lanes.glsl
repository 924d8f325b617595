{{- /* Reads relative to the cell, from an image with several cells in a texel. Where an offset is
known, lane and across are constants, and all that is left of a read is a select or two. */ -}}
{{$i := .Index}}{{$last := print "txl_dims" $i ".z - 1"}}
{{$lane := "txl_lane"}}{{if .PhaseMask}}{{$lane = print "(txl_first.x & " .PhaseMask ") + txl_lane"}}{{end}}
{{$ring := and .Aligned (eq (.Rule "x") "wrap")}}{{$rule := .Rule "x"}}{{$rows := .Rest "int d$"}}{{$down := .Rest "d$"}}

{{.Decoded}} txl_around{{$i}}(int across, {{$rows}}) {
    int column = (txl_first.x >> {{.LaneBits}}) + across;
{{if $ring}}
    column = across == -1 ? (column < 0 ? {{$last}} : column) : across == 1 ? (column > {{$last}} ? 0 : column) : column;
{{end}}
    column = across < 0 ? max(column, 0) : across > 0 ? min(column, {{$last}}) : column;
    ivec2 position = txl_locate{{$i}}(column, {{if .Near}}txl_row{{$i}}({{$down}}){{else}}txl_first.y{{end}});
    return txl_fetch{{$i}}({{if .Aligned}}across == 0 && dy == 0{{if .Volume}} && dz == 0{{end}} ? txl_position : {{end}}position);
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
    txl_shared{{$i}}[{{$n}}] = txl_around{{$i}}({{$.Offset .}});
{{end}}
{{range .Borrowed}}
    {{$.Decoded}} lent{{.To}} = subgroupShuffle{{if lt .Across 0}}Up{{else}}Down{{end}}(txl_shared{{$i}}[{{.From}}], 1u);
    txl_shared{{$i}}[{{.To}}] = txl_rim{{$i}}({{.Across}}) ? txl_shared{{$i}}[{{.To}}] : lent{{.To}};
{{end}}
}
{{end}}
{{.Decoded}} txl_texelAt{{$i}}(int across, {{$rows}}, bool known) {
    return {{range $n, $t := .Shared}}known && across == {{.X}} && dy == {{.Y}}{{if $.Volume}} && dz == {{.Z}}{{end}} ? txl_shared{{$i}}[{{$n}}] : {{end}}txl_around{{$i}}(across, {{$down}});
}

{{if .Near}}
{{.Type}} txl_read{{$i}}(int dx, {{$rows}}, bool known) {
    int x = txl_first.x + txl_lane, lane = {{$lane}} + (dx & ({{.Lanes}} - 1));
    int across = (dx >> {{.LaneBits}}) + (lane >> {{.LaneBits}});
    {{.Decoded}} t = txl_texelAt{{$i}}(across, {{$down}}, known);
    {{.Type}} v = txl_pick{{$i}}(t, lane);
{{if .Staggered}}
    {{.Position}} p = {{.Position}}(x + dx, {{.Rest "txl_spot.$ + d$"}});
    if (!({{.All (print "uint(p.$) < uint(" .Sides ".$)")}})) v = txl_at{{$i}}({{.Each "p.$"}});
    return v;
{{else}}
    bool before = dx < -x, after = dx >= txl_run.x - x, beside = dx > 0 ? after : across < 0 ? before : false;
{{if not (.Fills "x")}}
    if ({{if eq $rule "clamp"}}true{{else if or $ring (eq $rule "mirror")}}known && (dx == 1 || dx == -1){{else}}false{{end}}) {
{{if $ring}}
        if (dx == 1) t = txl_texelAt{{$i}}(1, {{$down}}, known);
{{end}}
        {{.Type}} edge = txl_pick{{$i}}(t, dx {{if $ring}}>{{else}}<{{end}} 0 ? 0 : txl_run.x - 1);
        v = beside ? edge : v;
    } else if (beside) {
        v = txl_load{{$i}}(txl_beyond_{{$rule}}(x, dx, txl_run.x), txl_row{{$i}}({{$down}}));
    }
{{end}}
    return {{.Filled "v" "beside" (print "txl_outside(txl_spot.$, d$, " .Run ".$)")}};
{{end}}
}
{{.Type}} {{.NearName}}({{.Each "int d$"}}) { return txl_read{{$i}}({{.Each "d$"}}, false); }
{{.Type}} {{.NearName}}_known({{.Each "int d$"}}) { return txl_read{{$i}}({{.Each "d$"}}, true); }
{{end}}

{{if .Staggered}}
{{.Type}} txl_current{{$i}}() { return txl_read{{$i}}({{.Each "0"}}, true); }
{{else}}
{{.Type}} txl_current{{$i}}() { return txl_pick{{$i}}(txl_texelAt{{$i}}(txl_lane >> {{.LaneBits}}, {{.Rest "0"}}, true), {{$lane}}); }
{{end}}
