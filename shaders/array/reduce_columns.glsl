// Each cell reduces a run of rows in its column.
#include "combine.glsl"
layout(quads) out T result;
uniform int rows;

void main() {
    result = V(identity);
    for (int y = cell.y * rows, end = y + min(rows, height - y); y < end; y++) result = combine(result, load(cell.x >> 2, y));
}
