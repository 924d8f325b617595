#include "gravity.glsl"

inout vec4 position; // with the mass in w
inout vec3 velocity;
uniform float dt;

void main() {
    vec3 acceleration = vec3(0);
    for (int j = 0; j < size(position).x; j++) acceleration += pull(position.xyz, at(position, j));
    velocity += dt * acceleration;
    position.xyz += dt * velocity;
}
