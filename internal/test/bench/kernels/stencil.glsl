in float x;
out float z;

void main() { z = 0.25 * (near(x, -1, 0) + near(x, 1, 0) + near(x, 0, -1) + near(x, 0, 1)); }
