// A hot block in the middle of a cold plate.
out float u;

void main() {
    ivec2 margin = size(u) / 4;
    u = all(greaterThanEqual(cell, margin)) && all(lessThan(cell, size(u) - margin)) ? 1.0 : 0.0;
}
