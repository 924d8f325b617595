// A number that has the place of a float in a sort, from its bits. Every NaN is least, and -0 equals 0.
uint floatKey(uint bits) {
    uint size = bits & 0x7fffffffu;
    return size > 0x7f800000u ? 0u : bits == size ? 0x80000000u + size : 0x80000000u - size;
}
