#include <random.glsl>

// Element i of a float64 stream: 53 bits from two words.
double uniform64(int i, uint seedLow, uint seedHigh) {
    uvec4 words = philox(uvec4(i >> 1, 0, 0, 0), uvec2(seedLow, seedHigh));
    uvec2 pair = (i & 1) == 0 ? words.xy : words.zw;
    return (double(pair.x) * 2097152.0lf + double(pair.y >> 11)) * (1.0lf / 9007199254740992.0lf);
}
