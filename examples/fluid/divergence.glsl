// How much more flows out of each cell than into it.
#include <difference.glsl>

layout(zero) in vec2 velocity;
out float outflow;

void main() { outflow = backwardDivergence(velocity); }
