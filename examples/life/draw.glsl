// Draws a magnified part of the board over the frame before, in which dead cells fade.
layout(wrap) in uint alive;
inout uint shade; // an index into the palette
uniform ivec2 corner; // of the part shown
uniform int zoom;
uniform uint brightest;

void main() {
    shade = at(alive, corner + cell / zoom) == 1u ? brightest : max(shade, 1u) - 1u;
}
