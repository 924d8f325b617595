// Draws each particle as a dot, with its place across and its velocity upward.
in vec2 particle;
layout(max, wrap_x) out float picture;
uniform float cells, speed;

void main() {
    vec2 p = vec2(particle.x / cells, 0.5 - particle.y / (5.5 * speed)) * size(picture);
    for (int i = 0; i < 9; i++) {
        ivec2 pixel = ivec2(p) + ivec2(i % 3, i / 3) - 1;
        maxAt(picture, pixel, ((cell.x & 1) == 0 ? 1.0 : 0.55) * min(1.0, 1.7 - distance(p, pixel + 0.5)));
    }
}
