out int turns;

void main() {
    vec2 c = vec2(cell) * (3.0 / float(size(turns).x)) - vec2(2.0, 1.5), z = vec2(0);
    for (; turns < 256 && dot(z, z) <= 4.0; turns++) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
}
