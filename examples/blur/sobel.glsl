// The steepness of a picture's brightness, by the Sobel operator.
in vec3 color;
out float edge;
uniform float gain = 1.0; // at 1, edge is the change in brightness per cell

float luma(int dx, int dy) { return dot(near(color, dx, dy), vec3(0.299, 0.587, 0.114)); }

void main() {
    float x = luma(1, -1) + 2.0 * luma(1, 0) + luma(1, 1) - luma(-1, -1) - 2.0 * luma(-1, 0) - luma(-1, 1);
    float y = luma(-1, 1) + 2.0 * luma(0, 1) + luma(1, 1) - luma(-1, -1) - 2.0 * luma(0, -1) - luma(1, -1);
    edge = gain * length(vec2(x, y)) / 8.0;
}
