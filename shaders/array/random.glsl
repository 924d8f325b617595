#include <random.glsl>
layout(quads) out float result;
uniform uint seedLow, seedHigh;

void main() { result = DISTRIBUTION(uvec4(cell.x >> 2, 0, 0, 0), uvec2(seedLow, seedHigh)); }
