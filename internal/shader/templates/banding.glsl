{{- /* Where a band lies in the whole array. */ -}}
{{$a := .Banding.Axis}}
uniform ivec3 txl_whole;  // the array's sides
uniform ivec2 txl_band;   // where the band starts in it, and the halo
uniform ivec4 txl_wanted; // the band's cells whose results count: left, top, right, bottom
{{if .Checked}}
uniform int txl_suspect;  // the image whose reads are checked, or -1 for all
{{end}}

{{.Position}} txl_local() { return {{.Position}}(txl_spot.x + txl_lane, txl_spot.y{{if .Volume}}z{{end}}); }
{{.Position}} txl_cell() {
    {{.Position}} c = txl_local();
{{if .Banding.Cyclic}}
    c.{{$a}} = int((uint(c.{{$a}}) + uint(txl_band.x)) % uint(txl_whole.{{$a}}));
{{else}}
    c.{{$a}} += txl_band.x;
{{end}}
    return c;
}
int txl_cellIndex() { return ({{if .Volume}}txl_cell().z * txl_whole.y + {{end}}txl_cell().y) * txl_whole.x + txl_cell().x; }
bool txl_needed(int lane) {
    ivec2 p = ivec2(txl_first.x + lane, txl_first.y);
    return all(greaterThanEqual(p, txl_wanted.xy)) && all(lessThan(p, txl_wanted.zw));
}
