// Feedback over several steps, with a loop whose counters are offsets.
layout(wrap) inout uint alive;

void main() {
    uint count = 0u;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            count += near(alive, dx, dy);
    alive = uint(count == 3u || count == 4u && alive == 1u);
}
