layout(local_size_x = 16, local_size_y = 16) in;
{{range $unit, $_ := .Outputs}}
layout({{.Qualifier}}, binding = {{$unit}}) writeonly restrict uniform {{.Letter}}image2D txl_image{{.Index}};
{{end}}
{{if .Watched}}
layout(std430, binding = 0) buffer txl_Report { uint txl_anyCut; };
{{end}}

void main() {
{{if .Shuffles}}
    uint index = gl_SubgroupID * 32u + gl_SubgroupInvocationID;
    ivec2 position = txl_box.xy + ivec2(gl_WorkGroupID.xy * 16u + uvec2(index & 15u, index >> 4));
{{else}}
    ivec2 position = txl_box.xy + ivec2(gl_GlobalInvocationID.xy);
{{end}}
    if (position.x < txl_box.z && position.y < txl_box.w) {
        txl_compute(position);
{{range .Outputs}}
        imageStore(txl_image{{.Index}}, position, txl_texel{{.Index}});
{{end}}
{{if .Watched}}
        if (txl_cut) txl_anyCut = 1u;
{{end}}
    }
}
