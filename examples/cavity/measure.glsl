// The velocity in units of the lid's, and the most that it has changed since it was last measured.
#include "lattice.glsl"

in float f[9];
inout vec2 velocity;
layout(max) out float change;
uniform float lid;

void main() {
    vec2 now = moments(f).xy / lid;
    maxAt(change, 0, distance(now, velocity));
    velocity = now;
}
