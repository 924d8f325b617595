// Each border rule, by each accessor that gives whole cells.
layout(clamp) in int clamped;
layout(wrap) in int wrapped;
layout(mirror) in int mirrored;
layout(zero) in int zeroed;
out ivec4 result;

#define READ(m) (near(m, -2, 3) ^ at(m, 3 * cell - 10) + at(m, 2 * cellIndex - 40))

void main() {
    result = ivec4(READ(clamped), READ(wrapped), READ(mirrored), READ(zeroed));
}
