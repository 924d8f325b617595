layout(wrap) inout uint alive;

void main() {
    uint around = 0u;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) around += near(alive, x, y);
    }
    alive = uint(around == 3u || around == 4u && alive == 1u);
}
