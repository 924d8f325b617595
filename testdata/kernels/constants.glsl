// Constants are folded in GLSL's own arithmetic, and the offsets of near follow from them.
const int R = int(~0u >> 29);
const int LEAST = int(0x80000000) / -1;
const uint WRAPPED = 3u - 5u;
const ivec2 STEPS[3] = ivec2[](ivec2(1, 0), ivec2(0, 1), ivec2(-1, -1));
const int SIDE = int(sqrt(16.0)) + STEPS.length();
const float THIRD = 1.0 / 3.0;

in float a;
out vec4 b;
uniform float weights[R > 4 ? SIDE : 1];

void main() {
    b.x = near(a, 0, R) + float(LEAST) + float(WRAPPED >> 31);
    for (int i = 0; i < STEPS.length(); i++) b.y += weights[i] * near(a, STEPS[i].x, STEPS[i].y);
    for (int i = 2; i > 0; i -= 1) b.z += near(a, -i, 0);
    b.w = THIRD * float(cell.x / cell.y);
}
