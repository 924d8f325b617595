{{- /* Where a band lies in the whole array. */ -}}
{{$a := .Banding.Axis}}
uniform ivec4 txl_whole;  // the array's width and height, where the band starts in it, and the halo
uniform ivec4 txl_wanted; // the band's cells whose results count: left, top, right, bottom
{{if .Checked}}
uniform int txl_suspect;  // the image whose reads are checked, or -1 for all
{{end}}

ivec2 txl_local() { return ivec2(txl_first.x + txl_lane, txl_first.y); }
ivec2 txl_cell() {
    ivec2 c = txl_local();
{{if .Banding.Cyclic}}
    c.{{$a}} = int((uint(c.{{$a}}) + uint(txl_whole.z)) % uint(txl_whole.{{$a}}));
{{else}}
    c.{{$a}} += txl_whole.z;
{{end}}
    return c;
}
int txl_cellIndex() { return txl_cell().y * txl_whole.x + txl_cell().x; }
bool txl_needed(int lane) {
    ivec2 p = ivec2(txl_first.x + lane, txl_first.y);
    return all(greaterThanEqual(p, txl_wanted.xy)) && all(lessThan(p, txl_wanted.zw));
}
