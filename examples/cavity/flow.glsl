// One step of lattice Boltzmann. The walls lie half a cell outside the image, and the top one slides.
#include "lattice.glsl"

layout(clamp) inout float f[9];
uniform float lid, viscosity;

void main() {
    float arrived[9];
    for (int i = 0; i < 9; i++) {
        ivec2 from = cell - ways[i];
        bool wall = from != clamp(from, ivec2(0), size(f) - 1);
        arrived[i] = wall ? f[opposite(i)] : near(f, -ways[i])[i];
        if (from.y < 0) arrived[i] += 6.0 * weight(i) * lid * ways[i].x;
    }
    vec3 m = moments(arrived);
    for (int i = 0; i < 9; i++) {
        float along = 3.0 * dot(vec2(ways[i]), m.xy);
        f[i] = mix(arrived[i], weight(i) * (m.z + along + 0.5 * along * along - 1.5 * dot(m.xy, m.xy)), 1.0 / (3.0 * viscosity + 0.5));
    }
}
