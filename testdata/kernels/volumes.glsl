// A volume with a rule for each axis, a function that takes it, many values a cell and a scatter.
layout(volume, wrap_x, outside_z = wall) inout float u;
layout(volume) in float f[5];
layout(add) out float total;
uniform float wall = 1.0;

float rise(image float g) { return near(g, ivec3(0, 0, 1)) - g; }

void main() {
    u += rise(u) + near(f, 1, 0, 0)[2];
    addAt(total, cell.z, u);
}
