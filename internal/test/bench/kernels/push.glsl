#include <difference.glsl>

in float u;
inout float v;

void main() { v += 0.25 * laplace(u); }
