// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011): random numbers as a function of a counter
// and a key, the same on every device. Give each cell and step a counter of its own.

// The upper 32 bits of a product.
uint txl_mulHigh(uint a, uint b) {
#if txl_version >= 400
    uint high, low;
    umulExtended(a, b, high, low);
    return high;
#else
    uint a0 = a & 0xffffu, a1 = a >> 16, b0 = b & 0xffffu, b1 = b >> 16;
    uint middle = a1 * b0 + (a0 * b0 >> 16);
    return a1 * b1 + (middle >> 16) + ((a0 * b1 + (middle & 0xffffu)) >> 16);
#endif
}

void txl_philoxRound(inout uvec4 c, inout uvec2 key) {
    const uint m0 = 0xd2511f53u, m1 = 0xcd9e8d57u;
    c = uvec4(txl_mulHigh(m1, c.z) ^ c.y ^ key.x, m1 * c.z, txl_mulHigh(m0, c.x) ^ c.w ^ key.y, m0 * c.x);
    key += uvec2(0x9e3779b9u, 0xbb67ae85u);
}

// Four random words. The rounds are written out, so that they take none of a cell's loop turns.
uvec4 philox(uvec4 counter, uvec2 key) {
    txl_philoxRound(counter, key); txl_philoxRound(counter, key);
    txl_philoxRound(counter, key); txl_philoxRound(counter, key);
    txl_philoxRound(counter, key); txl_philoxRound(counter, key);
    txl_philoxRound(counter, key); txl_philoxRound(counter, key);
    txl_philoxRound(counter, key); txl_philoxRound(counter, key);
    return counter;
}

// Four numbers from 0 up to but not including 1: the top 24 bits of each word.
vec4 randomUniform(uvec4 counter, uvec2 key) { return vec4(ivec4(philox(counter, key) >> 8)) * (1.0 / 16777216.0); }

// -2 ln(1 - u). Near 0 a driver's log has too few digits.
float txl_twiceLog(float u) {
    return u < 0.0625 ? u * (2.0 + u * (1.0 + u * (2.0 / 3.0 + u * (0.5 + u * 0.4)))) : -2.0 * log(1.0 - u);
}

// Four standard normal numbers, by the Box-Muller transform of randomUniform's two pairs.
vec4 randomNormal(uvec4 counter, uvec2 key) {
    vec4 u = randomUniform(counter, key);
    vec2 radius = sqrt(vec2(txl_twiceLog(u.x), txl_twiceLog(u.z))), angle = 6.283185307 * (u.yw - 0.5);
    return radius.xxyy * vec4(cos(angle), sin(angle)).xzyw;
}
