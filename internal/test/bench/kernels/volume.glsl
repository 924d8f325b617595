#include <difference.glsl>

layout(volume) in float x;
layout(volume) out float z;

void main() { z = x + 0.125 * laplace(x); }
