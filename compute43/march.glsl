// The main of a march. Go defines the tiles of a work group, its invocations, and the place of this one.
layout(local_size_x = txl_MEMBERS) in;

void main() {
    int group = int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x), index = int(txl_INDEX);
    txl_march(txl_TILES == 1 ? group : group * txl_TILES + index, txl_TILES == 1 ? index : 0);
}
