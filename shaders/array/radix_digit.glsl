// The keys of a pass of a radix sort, and their digits. With FIRST they are the sort's input.
#include "radix.glsl"
uniform int width, lowBit;
uniform uint flip; // makes the order of unsigned numbers the sort's
const int TILE = 4096;
int row; // of the array, which the group's keys are in

#if FIRST
in T keys;
#if FLOATING
uint key(int i) { return floatBitsToUint(at(keys, i, row)); }
#else
uint key(int i) { return uint(at(keys, i, row)); }
#endif
#else
in uint keys;
uint key(int i) { return at(keys, place(row * width + i)); }
#endif

int digit(uint bits) {
#if FLOATING // every NaN is least, and -0 equals 0
    uint size = bits & 0x7fffffffu;
    bits = size > 0x7f800000u ? 0u : bits == size ? 0x80000000u + size : 0x80000000u - size;
#endif
    return int((bits ^ flip) >> lowBit & 255u);
}
