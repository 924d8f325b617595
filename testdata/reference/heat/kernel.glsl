// Ten steps of diffusion, and a bilinear read of the last but one.
inout float u;
out float between;
uniform float rate;

void main() {
    between = lerpAt(u, vec2(cell) * 0.75 + 0.125);
    u += rate * (near(u, -1, 0) + near(u, 1, 0) + near(u, 0, -1) + near(u, 0, 1) - 4.0 * u);
}
