{{range .Outputs}}
out {{.Texel}} txl_color{{.Index}};
{{end}}

void main() {
{{if .Watched}}
    // Fragments beside the viewport run too, and draw on their neighbours' budget of turns.
    txl_compute(txl_confine(ivec2(gl_FragCoord.xy)));
    if (txl_cut) discard;
{{else}}
    txl_compute(ivec2(gl_FragCoord.xy));
{{end}}
{{range .Outputs}}
    txl_color{{.Index}} = txl_texel{{.Index}};
{{end}}
}
