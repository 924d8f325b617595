// How many turns of z = z² + c it takes z to escape, with a fraction that hides the bands between
// whole turns. It stays 0 for a point that does not escape.
out float turns;
uniform vec2 center;
uniform float span; // the image's width in the complex plane
uniform int limit;

void main() {
    vec2 offset = (vec2(cell) + 0.5 - 0.5 * vec2(size(turns))) * span / float(size(turns).x);
    vec2 c = center + vec2(offset.x, -offset.y);
    vec2 z = vec2(0.0);
    int n = 0;
    for (; n < limit && dot(z, z) <= 256.0; n++) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    }
    if (dot(z, z) > 256.0) {
        turns = max(float(n) + 4.0 - log2(log2(dot(z, z))), 1.0);
    }
}
