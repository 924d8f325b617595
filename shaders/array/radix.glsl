// What the passes of a radix sort share. Between them a key is its bits, alone in a texel, so that
// an invocation can put it anywhere. An image for that is 1 << shift texels wide.
uniform int shift;

// A card keeps texels in small squares, and moves whole ones. Neighbouring keys fill a square first.
ivec2 place(int i) { return ivec2(i & 3 | i >> 1 & 4 | i >> 3 & (1 << shift) - 8, i >> 2 & 1 | i >> 3 & 6 | i >> shift & ~7); }
