layout(wrap) inout float u, v;
uniform float feed = 0.037, kill = 0.06;

float spread(image float f) {
    return 0.2 * (near(f, -1, 0) + near(f, 1, 0) + near(f, 0, -1) + near(f, 0, 1))
        + 0.05 * (near(f, -1, -1) + near(f, 1, -1) + near(f, -1, 1) + near(f, 1, 1)) - f;
}

void main() {
    float reacted = u * v * v;
    u += 0.8 * spread(u) - reacted + feed * (1.0 - u);
    v += 0.4 * spread(v) + reacted - (feed + kill) * v;
}
