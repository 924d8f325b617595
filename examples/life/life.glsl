// One generation of Conway's Game of Life on a torus. A cell is 1 or 0.
layout(wrap) inout uint alive;

void main() {
    uint neighbours = near(alive, -1, -1) + near(alive, 0, -1) + near(alive, 1, -1)
                    + near(alive, -1,  0)                      + near(alive, 1,  0)
                    + near(alive, -1,  1) + near(alive, 0,  1) + near(alive, 1,  1);
    alive = uint(neighbours == 3u || (neighbours == 2u && alive == 1u));
}
