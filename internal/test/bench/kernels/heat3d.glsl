#include <difference.glsl>

layout(volume) inout float u;

void main() { u += 0.125 * laplace(u); }
