// One Jacobi step toward the pressure whose Laplacian is the outflow. A full step would leave a
// chequered error to flip for ever.
#include <difference.glsl>

in float outflow;
layout(clamp) inout float pressure;

void main() { pressure += 0.9 * (laplace(pressure) - outflow) / 4.0; }
