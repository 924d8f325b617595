// A leapfrog step. The force is known half a cell to the right of the density.
inout vec2 particle;
layout(wrap) in float force;
uniform float dt;

void main() {
    particle.y += dt * lerpAt(force, vec2(particle.x - 0.5, 0));
    particle.x = mod(particle.x + dt * particle.y, size(force).x);
}
