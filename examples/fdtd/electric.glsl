// Ampère's law, with an antenna whose current flows once each way and so leaves no charge.
#include <difference.glsl>

layout(volume, zero) in vec3 H;
layout(volume) inout vec3 E;
uniform float dt;

void main() {
    float t = iteration * dt / (0.15 * size(E).x) - 4.0;
    E += dt * backwardCurl(H);
    if (cell == size(E) / 3) E.z += dt * t * exp(-t * t);

    vec3 inside = vec3(greaterThan(cell, ivec3(0))); // the near walls have no field along them
    E *= inside.yzx * inside.zxy;
}
