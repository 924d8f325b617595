// Each cell combines the same cell of several matrices.
#include "combine.glsl"
PARTS(QUADS_PART)
uniform int depth;

void main() {
    Q all = spread(IDENTITY);
    for (int j = 0; j < depth; j++) all = combine(all, loadAll(cell.x >> 2, cell.y, j));
    PARTS(SET_PART)
}
