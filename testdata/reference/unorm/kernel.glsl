// A store under unorm rounds and saturates. No value lies near a tie, since each is a whole number of thirds.
layout(unorm, mirror) inout vec3 colour;

void main() {
    colour = (5.0 * colour.bgr - near(colour, 0, -1)) / 3.0;
}
