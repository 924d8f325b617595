// Two cold beams of evenly spaced electrons, moved by a slight ripple. A particle is a place and a velocity.
out vec2 particle;
uniform float cells, speed;

void main() {
    float place = (cell.x + 0.5) / size(particle).x;
    particle = vec2(cells * place - 3e-4 * sin(radians(360.0) * place), (cell.x & 1) == 0 ? speed : -speed);
}
