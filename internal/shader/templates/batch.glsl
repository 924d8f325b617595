{{- /* Where the cell of a listed pass lies. */ -}}
uniform ivec4 txl_listed; // the cells, as left, top, right, bottom
uniform ivec4 txl_batch;  // the index among those of the first texel's cell, the count of texels, the texels in a row, and a number for the pass
int txl_slot;             // this texel's place in the batch

void txl_start(ivec2 position) {
    // Invocations beside the batch repeat one of its cells, since their loops count too.
    position = clamp(position, txl_box.xy, txl_box.zw - 1);
    txl_slot = min(position.y * txl_batch.z + position.x, txl_batch.y - 1);
    uint index = uint(txl_batch.x + {{if .Probing}}(txl_batch.w == 0 ? txl_slot : 0){{else}}txl_slot{{end}}), width = uint(txl_listed.z - txl_listed.x);
    txl_enter(txl_listed.xy + ivec2(index % width, index / width));
}
