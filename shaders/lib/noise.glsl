// Smooth noise with features about 1 apart, from -1 to 1. It is made from a hash of integers, so a seed
// gives the same pattern on every device.

// Three numbers from -1 up to but not including 1, for a point of the lattice.
vec3 txl_latticeNumbers(ivec3 p, uint seed) {
    uvec3 h = uvec3(p) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du) + seed * 0x27d4eb2fu;
    h = (h ^ h >> 15) * 0x2c1b3c6du + (h.yzx ^ h.zxy >> 13) + uvec3(1u, 2u, 3u);
    h = (h ^ h >> 16) * 0x297a2d39u + (h.yzx ^ h.zxy >> 14);
    h = (h ^ h >> 15) * 0x85ebca6bu;
    return vec3(ivec3((h ^ h >> 13) >> 8)) / 8388608.0 - 1.0;
}

float txl_corner(ivec3 corner, ivec3 offset, vec3 within, uint seed, bool slopes) {
    vec3 numbers = txl_latticeNumbers(corner + offset, seed);
    return slopes ? dot(numbers, within - vec3(offset)) : numbers.x;
}

// The blend of one face's corners, or of two faces'. Its first two derivatives are continuous.
float txl_face(ivec3 corner, int z, vec3 within, vec3 weight, uint seed, bool slopes) {
    return mix(mix(txl_corner(corner, ivec3(0, 0, z), within, seed, slopes), txl_corner(corner, ivec3(1, 0, z), within, seed, slopes), weight.x),
        mix(txl_corner(corner, ivec3(0, 1, z), within, seed, slopes), txl_corner(corner, ivec3(1, 1, z), within, seed, slopes), weight.x), weight.y);
}

float txl_noise(vec3 p, uint seed, bool slopes, bool solid) {
    ivec3 corner = ivec3(floor(p));
    vec3 t = p - floor(p), weight = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    float front = txl_face(corner, 0, t, weight, seed, slopes);
    return solid ? mix(front, txl_face(corner, 1, t, weight, seed, slopes), weight.z) : front;
}

// A random value at each point of the lattice.
float valueNoise(vec2 p, uint seed) { return txl_noise(vec3(p, 0), seed, false, false); }
float valueNoise(vec3 p, uint seed) { return txl_noise(p, seed, false, true); }

// Perlin's kind: zero at each point of the lattice, with a random slope.
float gradientNoise(vec2 p, uint seed) { return txl_noise(vec3(p, 0), seed, true, false); }
float gradientNoise(vec3 p, uint seed) { return txl_noise(p, seed, true, true) / 1.5; }

// Octaves of gradientNoise, each twice as fine and half as strong as the one before.
#define txl_FRACTAL(txl_P) \
    float fractalNoise(txl_P p, int octaves, uint seed) { \
        float total = 0.0, strength = 0.5; \
        for (int octave = 0; octave < octaves; octave++) { \
            total += strength * gradientNoise(p, seed + uint(octave) * 0x9e3779b9u); \
            p = 2.0 * p + 0.37; \
            strength *= 0.5; \
        } \
        return total; \
    }
txl_FRACTAL(vec2)
txl_FRACTAL(vec3)
