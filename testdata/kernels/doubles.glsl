// Doubles are spelt exactly, and a constant table has a twin for the indices that vary.
in double x;
out dvec2 y;
uniform double k = 0.1, rounded = 0.1f;

const double first = 0.25lf;

void main() {
    const double table[2] = double[](first, 1.0 / 3.0), first = 9.0;
    y = dvec2(k * x + rounded, table[cell.x & 1] + first + x * 0.5);
}
