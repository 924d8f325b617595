inout float u;

void main() { u = 0.25 * (near(u, -1, 0) + near(u, 1, 0) + near(u, 0, -1) + near(u, 0, 1)); }
