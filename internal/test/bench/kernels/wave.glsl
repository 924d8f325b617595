inout float u, before;
in float speed;

void main() {
    float nearer = near(u, -1, 0) + near(u, 1, 0) + near(u, 0, -1) + near(u, 0, 1);
    float farther = near(u, -2, 0) + near(u, 2, 0) + near(u, 0, -2) + near(u, 0, 2);
    float next = 2.0 * u - before + speed * speed * (4.0 / 3.0 * nearer - 1.0 / 12.0 * farther - 5.0 * u);
    before = u;
    u = next;
}
