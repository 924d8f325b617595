// Each cell reduces a run of quads in its row.
#include "combine.glsl"
out T result;
uniform int quads;

void main() {
    V all = V(identity);
    for (int q = cell.x * quads, end = min(q + quads, blocks(width, 4)); q < end; q++) {
        all = combine(all, first(width - 4 * q, load(q, cell.y), identity));
    }
    result = fold(all);
}
