#include <random.glsl>

// Pair i of a stream's words.
uvec2 drawn(int i, uint seedLow, uint seedHigh) {
    uvec4 words = philox(uvec4(i >> 1, 0, 0, 0), uvec2(seedLow, seedHigh));
    return (i & 1) == 0 ? words.xy : words.zw;
}

uint drawnWord(int i, uint seedLow, uint seedHigh) {
    uvec2 pair = drawn(i >> 1, seedLow, seedHigh);
    return (i & 1) == 0 ? pair.x : pair.y;
}

// The pair as a fraction of 64 bits, times one more than last.
int drawnInteger(int i, uint seedLow, uint seedHigh, uint last) {
    uvec2 pair = drawn(i, seedLow, seedHigh);
    uint count = last + 1u, low = pair.x * count;
    return int(count == 0u ? pair.x : txl_mulHigh(pair.x, count) + uint(low + txl_mulHigh(pair.y, count) < low));
}

#if TEXEL_DOUBLES
double drawnFraction(int i, uint seedLow, uint seedHigh) {
    uvec2 pair = drawn(i, seedLow, seedHigh);
    return (double(pair.x) * 2097152.0lf + double(pair.y >> 11)) * (1.0lf / 9007199254740992.0lf);
}
#endif
