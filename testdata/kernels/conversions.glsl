// What GLSL 4.30 allows is written out, so that GLSL 1.30 takes it too.
struct Sample { float value; uint flags[2]; };

in int n;
out vec3 result;

float half(int x) { return x / 2; }

void main() {
    uint mask = 7;
    const int masked = n & 3;
    Sample s = {n, {mask + n, 1}};
    vec2 pairs[] = {{1, 2}, vec2(3)};
    result = half(masked).xxx * 2 + (n > 0 ? s.value : n) + pairs[1].length();
    switch (s.flags[0]) {
    case 1: result.x = min(mask, 1);
    default:
    }
}
