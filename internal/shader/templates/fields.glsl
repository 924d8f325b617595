{{- /* How the cells of a march's fields are fetched, lent and stored. */ -}}
{{if .Board}}
const int txl_half = {{.Board}};
shared uint txl_board[2 * txl_half * {{.Members}}];
void txl_postWord(int slot, uint word) { txl_board[slot * {{.Members}} + txl_member] = word; }
uint txl_takeWord(int slot, int distance) { return txl_board[slot * {{.Members}} + ((txl_member + distance) & ({{.Members}} - 1))]; }
{{end}}

{{range .Parts}}{{range .Windows}}{{if .Field}}{{$i := .Index}}{{$scalar := .Type.Scalar}}
{{template "write.glsl" .}}
{{if .Writes}}
// A value as the image would keep it. The zero hides how it was made from the next step, which a driver might fuse with that.
{{$scalar}} txl_kept{{$i}}({{$scalar}} v) {
{{if .Double}}
    return packDouble2x32(unpackDouble2x32(v) ^ uvec2(0, txl_zero));
{{else if .Floating}}
    return intBitsToFloat(floatBitsToInt(txl_decode{{$i}}(txl_encode{{$i}}(vec4(v))).x) ^ txl_zero);
{{else}}
    return txl_encode{{$i}}({{.Decoded}}(v)).x;
{{end}}
}
{{.Type}} txl_result{{$i}}() { {{.Type}} v = txl_value{{$i}}; return {{.Mapped (print "txl_kept" $i "(@)")}}; }
{{end}}
{{end}}{{end}}{{end}}

{{range $w := .Fields}}{{$i := .Index}}{{$scalar := .Type.Scalar}}
#define txl_Texel{{$i}} {{.Decoded}}
{{.Decoded}} txl_holding{{$i}}(int x, int y) { return txl_fetch{{$i}}(txl_locate{{$i}}(x >> {{.LaneBits}}, y)); }
{{if .Planar}}
{{.Cell}} txl_plane{{$i}}(int x, int y, int channel) { txl_channel = channel; return txl_load{{$i}}(x, y); }
{{end}}
{{.Type}} txl_whole{{$i}}(int x, int y) { return {{if .Planar}}{{.Whole .Type (print "txl_plane" $i "(x, y, #)")}}{{else}}txl_load{{$i}}(x, y){{end}}; }
{{if $.Shuffles}}
{{.Type}} txl_left{{$i}}({{.Type}} v, uint distance) { return {{.Mapped "subgroupShuffleUp(@, distance)"}}; }
{{.Type}} txl_right{{$i}}({{.Type}} v, uint distance) { return {{.Mapped "subgroupShuffleDown(@, distance)"}}; }
{{end}}
{{if $.Board}}
void txl_post{{$i}}(int slot, {{.Type}} v) {
{{range $n, $part := .Parts}}
{{if $w.Double}}
    txl_postWord(slot + 2 * {{$n}}, unpackDouble2x32(v{{$part}}).x);
    txl_postWord(slot + 2 * {{$n}} + 1, unpackDouble2x32(v{{$part}}).y);
{{else}}
    txl_postWord(slot + {{$n}}, {{if $w.Floating}}floatBitsToUint{{else}}uint{{end}}(v{{$part}}));
{{end}}
{{end}}
}
{{.Type}} txl_take{{$i}}(int slot, int distance) {
{{if .Double}}
    return {{.Mapped "packDouble2x32(uvec2(txl_takeWord(slot + 2 * #, distance), txl_takeWord(slot + 2 * # + 1, distance)))"}};
{{else if .Floating}}
    return {{.Mapped "uintBitsToFloat(txl_takeWord(slot + #, distance))"}};
{{else}}
    return {{.Mapped (print $scalar "(txl_takeWord(slot + #, distance))")}};
{{end}}
}
{{end}}
{{end}}

{{range $unit, $w := .Written}}{{$i := .Index}}
layout({{.Qualifier}}, binding = {{$unit}}) writeonly restrict uniform {{.Letter}}image2D{{.Array}} txl_image{{$i}};
{{if $.Burst}}
shared {{.Type}} txl_stash{{$i}}[{{$.Burst}} * {{index $.Block 0}} * {{$.Members}}];
{{end}}
void txl_put{{$i}}(int x, int y{{range .Lanes}}, {{$w.Type}} v{{.}}{{end}}) {
    {{.Decoded}} cells = {{.Decoded}}(0);
{{range $plane := .Planes}}{{range $part := $w.Span}}
    txl_part = {{$part}};
{{range $lane := $w.Lanes}}
    cells.{{$w.Swizzle $lane}} = {{if $w.Double}}txl_words{{$i}}{{end}}(v{{$lane}}{{if $w.Planar}}[{{$plane}}]{{end}});
{{end}}
{{$at := print "txl_locate" $i "((x >> " $w.LaneBits ") * " $w.Span " + " $part ", y)"}}
    imageStore(txl_image{{$i}}, {{if $w.Planar}}ivec3({{$at}}, {{$plane}}){{else}}{{$at}}{{end}}, txl_encode{{$i}}(cells));
{{end}}{{end}}
}
{{end}}
