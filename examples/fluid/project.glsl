// Takes the pressure's gradient from the velocity, which leaves a flow that does not compress.
#include <difference.glsl>

layout(clamp) in float pressure;
inout vec2 velocity;

void main() { velocity -= forwardGradient(pressure); }
