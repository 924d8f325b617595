// Structs, arrays, out parameters, a switch, and a global that starts afresh for each cell.
in int a;
out int result;

struct Tally { int counts[4]; uvec2 marks; };
const int weights[] = int[](3, -5, 7, 11);
int calls;

bool take(inout uint bits, out int digit) {
    calls++;
    digit = int(bits & 3u);
    bits >>= 2;
    return bits != 0u;
}

void main() {
    Tally tally = Tally(int[4](0, 0, 0, 0), uvec2(cell));
    uint bits = uint(a);
    int digit;
    while (take(bits, digit)) {
        switch (digit) {
        case 0: continue;
        case 1: tally.marks.yx += uvec2(1u, bits); // It falls through.
        default: tally.counts[digit] += calls;
        }
    }
    for (int i = 0; i < weights.length(); i++) result += weights[i] * tally.counts[i];
    if (cell.x == 5) return;
    result ^= int(tally.marks.x * tally.marks.y);
}
