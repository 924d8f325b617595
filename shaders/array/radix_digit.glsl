// The keys of a pass of a radix sort, and their digits. With FIRST they are the sort's input.
#include "float_key.glsl"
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
#if FLOATING
    bits = floatKey(bits);
#endif
    return int((bits ^ flip) >> lowBit & 255u);
}
