// A store into float16 rounds to nearest. The arithmetic before it is exact.
inout float half16;

void main() {
    half16 = 7.0 * half16 + near(half16, 1, 0) + 0.25;
}
