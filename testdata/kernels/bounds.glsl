// Loops whose bounds NVIDIA's compiler would get wrong, and two that it gets right.
out int sum;
uniform int r = 3;

int lowest(int middle) { return middle - r; }

void main() {
    for (int v = r; v >= -r; v--) sum += v;
    for (int v = 0; v < abs(cell.x - 2); v++) sum += v;
    int low = lowest(0);
    for (int v = 0; ; v--) if (v < low) break; else sum += v;
    for (int v = -r; v <= r; v++) sum += v;
    for (int v = 0; v < min(r - cell.x, 4) - 1; v++) sum += v;
}
