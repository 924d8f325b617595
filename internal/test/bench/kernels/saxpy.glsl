in float x, y;
out float z;

void main() { z = 2.0 * x + y; }
