// For each tile of a tuned merge, how many keys before it come from the first run.
#include "order.glsl"
uniform int run, width;
in T keys;
out int taken;

#define KEY(i) at(keys, i, cell.y)

void main() {
    ivec4 r = runsAround(cell.x * TILE, run, width);
    int k = cell.x * TILE - r.x;
    SPLIT(taken, k, KEY, r.x, r.y, r.z, r.w)
}
