{{- /* How a grouped kernel writes four cells, or one of a plain image. Quads outside the image are dropped. */ -}}
{{$i := .Index}}
{{if .Plain}}
void txl_store{{$i}}(ivec2 position, {{.Type}} v) { imageStore(txl_image{{$i}}, position, txl_encode{{$i}}({{.Decoded}}(v))); }
{{else}}
void txl_put{{$i}}(int column, int y, {{.Decoded}} cells) {
    if (column < txl_dims{{$i}}.z && y < txl_dims{{$i}}.y) imageStore(txl_image{{$i}}, txl_locate{{$i}}(column, y), txl_encode{{$i}}(cells));
}
void txl_store{{$i}}(int q, int y, {{.Four}} v) {
{{if .Double}}
    txl_put{{$i}}(2 * q, y, uvec4(txl_words{{$i}}(v.x), txl_words{{$i}}(v.y)));
    txl_put{{$i}}(2 * q + 1, y, uvec4(txl_words{{$i}}(v.z), txl_words{{$i}}(v.w)));
{{else}}
    txl_put{{$i}}(q, y, v);
{{end}}
}
{{end}}
