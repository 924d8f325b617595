// A Gaussian blur along one axis. Two runs, across and then down, blur the picture.
layout(mirror) inout vec3 color;
uniform ivec2 axis;
uniform float weights[RADIUS + 1]; // by distance from this cell

void main() {
    color *= weights[0];
    for (int i = 1; i <= RADIUS; i++) {
        ivec2 d = i * axis;
        color += weights[i] * (near(color, -d.x, -d.y) + near(color, d.x, d.y));
    }
}
