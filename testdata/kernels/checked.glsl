// What a probe looks at: reads, indices, integer operators, outputs, assert and trace.
in int n;
out float result;
const int REST = -7 % 4;

void main() {
    float recent[4] = float[](0.0, 1.0, 2.0, 3.0);
    ivec2 p = cell % 3;
    p %= n;
    assert(n != 0);
    while (p.x < n) p.x += 1 << n;
    result = trace(recent[p.x / n] + float(near(n, 1, 0) + REST));
}
