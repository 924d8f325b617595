// The D2Q9 lattice. A cell holds how much fluid moves each of nine ways, less what does so at rest,
// which keeps the small differences precise.
const ivec2 ways[9] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1), ivec2(1, -1), ivec2(-1, 0), ivec2(0, -1), ivec2(-1, -1), ivec2(-1, 1));

float weight(int i) { return ways[i] == ivec2(0) ? 4.0 / 9.0 : ways[i].x * ways[i].y == 0 ? 1.0 / 9.0 : 1.0 / 36.0; }
int opposite(int i) { return i == 0 ? 0 : i < 5 ? i + 4 : i - 4; }

// The velocity, and the density above 1.
vec3 moments(float f[9]) {
    vec3 sum = vec3(0);
    for (int i = 0; i < 9; i++) sum += f[i] * vec3(ways[i], 1);
    return sum;
}
