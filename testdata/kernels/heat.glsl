inout float u;
uniform float rate = 0.25;

void main() {
    u += rate * (near(u, -1, 0) + near(u, 1, 0) + near(u, 0, -1) + near(u, 0, 1) - 4.0 * u);
}
