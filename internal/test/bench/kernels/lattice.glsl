layout(volume, wrap) in float f[19];
layout(volume) out float g[19];
uniform float omega = 1.2;

const ivec3 C[19] = ivec3[](ivec3(0, 0, 0), ivec3(1, 0, 0), ivec3(-1, 0, 0), ivec3(0, 1, 0), ivec3(0, -1, 0), ivec3(0, 0, 1), ivec3(0, 0, -1),
    ivec3(1, 1, 0), ivec3(-1, -1, 0), ivec3(1, -1, 0), ivec3(-1, 1, 0), ivec3(1, 0, 1), ivec3(-1, 0, -1), ivec3(1, 0, -1), ivec3(-1, 0, 1),
    ivec3(0, 1, 1), ivec3(0, -1, -1), ivec3(0, 1, -1), ivec3(0, -1, 1));

void main() {
    float density = 0.0;
    vec3 u = vec3(0);
    for (int q = 0; q < 19; q++) {
        g[q] = near(f, -C[q])[q];
        density += g[q];
        u += g[q] * vec3(C[q]);
    }
    u /= density;
    for (int q = 0; q < 19; q++) {
        float along = 3.0 * dot(vec3(C[q]), u), weight = q == 0 ? 1.0 / 3.0 : q < 7 ? 1.0 / 18.0 : 1.0 / 36.0;
        g[q] += omega * (weight * density * (1.0 + along + 0.5 * along * along - 1.5 * dot(u, u)) - g[q]);
    }
}
