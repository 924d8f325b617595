// Go's integer arithmetic, and Philox.
#include <integer.glsl>
#include <random.glsl>
in int a;
out ivec4 arithmetic;
out uvec4 random;

void main() {
    int n = cell.x - 6;
    arithmetic = ivec4(intDiv(a, n), intRem(a, n), shiftLeft(a, 7 * n) ^ shiftRight(a, 5 * cell.y), intPow(a, cell.y));
    random = philox(uvec4(cellIndex, a, 0, 0), uvec2(1u, 2u));
}
