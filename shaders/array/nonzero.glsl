// The places of the set bits in some words, in order. Ends is the running count of those bits.
uniform int firstStride; // the greatest power of two that is at most the number of words
in uint words;
in int ends;
layout(quads) out int places;

int word; // all before it end at or before the rank at hand

bool passes(int stride, int rank) { return stride < size(ends).x - word && at(ends, word + stride - 1, 0) <= rank; }

void main() {
    uint bits = 0u;
    word = 0;
    for (int lane = 0; lane < 4; lane++) {
        int rank = cell.x + lane, stride = lane == 0 ? 2 * firstStride : 1;
        if (bits == 0u) {
            word += min(lane, 1);
            while (passes(stride, rank)) stride *= 2;
            for (stride >>= 1; stride > 0; stride >>= 1) word += passes(stride, rank) ? stride : 0;
            bits = at(words, word, 0);
        }
        if (lane == 0) for (int before = word > 0 ? at(ends, word - 1, 0) : 0; before < rank && bits != 0u; before++) bits &= bits - 1u;
        places = ivec4(places.yzw, 32 * word + int(log2(float(max(bits & ~bits + 1u, 1u))) + 0.5));
        bits &= bits - 1u;
    }
}
