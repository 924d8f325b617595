// Colours escape times. Each pixel is the mean of 2×2 of them, which smooths the filaments.
in float turns;
layout(unorm) out vec3 color;

vec3 shade(int dx, int dy) {
    float n = at(turns, 2 * cell + ivec2(dx, dy));
    if (n == 0.0) return vec3(0.0);
    vec3 hue = 0.5 + 0.5 * cos(1.9 * log(n) + vec3(-0.7, -0.2, 0.5));
    return hue * smoothstep(-6.0, 18.0, n);
}

void main() {
    color = (shade(0, 0) + shade(1, 0) + shade(0, 1) + shade(1, 1)) / 4.0;
}
