// Turns a tally into its totals, a texel an invocation, and leaves it zero. Go defines ADD, MIN, FLOATING,
// DOUBLE and SIGNED. A number of 64 bits is a uvec2, the low word first.
layout(local_size_x = 128) in;
layout(std430, binding = 1) restrict buffer Tally { ivec2 ranges[2]; uvec2 tally[]; };
layout(rgba32ui, binding = 0) writeonly restrict uniform uimage2D totals;
uniform ivec4 tile; // as in emit.glsl
uniform ivec4 turn; // which range to use, and the fold shift of the totals

#if DOUBLE
const int LANES = 2, FRACTION = 52, SPECIAL = 2047, INFINITE = 263;
const uvec2 SIGN = uvec2(0u, 0x80000000u), INFINITY = uvec2(0u, 0x7ff00000u), NOT_A_NUMBER = uvec2(0u, 0x7ff80000u), ONES = uvec2(~0u);
#else
const int LANES = 4, FRACTION = 23, SPECIAL = 255, INFINITE = 32;
const uvec2 SIGN = uvec2(0x80000000u, 0u), INFINITY = uvec2(0x7f800000u, 0u), NOT_A_NUMBER = uvec2(0x7fc00000u, 0u), ONES = uvec2(~0u, 0u);
#endif
const uvec2 ZERO = uvec2(0u), ONE = uvec2(1u, 0u);

uvec2 plus(uvec2 a, uvec2 b) { return a + b + uvec2(0u, a.x + b.x < a.x); }
bool above(uvec2 a, uvec2 b) { return a.y > b.y || a.y == b.y && a.x > b.x; }
uvec2 up(uvec2 a, int n) { return n >= 64 ? ZERO : n >= 32 ? uvec2(0u, a.x << (n - 32)) : uvec2(a.x << n, a.y << n | a.x >> 1 >> (31 - n)); }
uvec2 down(uvec2 a, int n) { return n >= 64 ? ZERO : n >= 32 ? uvec2(a.y >> (n - 32), 0u) : uvec2(a.x >> n | a.y << 1 << (31 - n), a.y >> n); }
uvec2 carried(uvec2 a) { return uvec2(a.x >> 8 | a.y << 24, int(a.y) >> 8); }

// gather returns one bin of a value, from all its copies.
uvec2 gather(int value, int bin, bool clear) {
    uvec2 total = ZERO;
    for (int copy = 0; copy <= tile.w; copy++) {
        int place = ((bin & tile.z) * (tile.w + 1) + copy) * tile.y + value;
        uvec2 part = tally[place];
        total = ADD == 1 ? plus(total, part) : above(part, total) ? part : total;
        if (clear && part != ZERO) tally[place] = ZERO;
    }
    return total;
}

#if ADD && FLOATING
uvec2 total(int value) {
    int first = 512 - ranges[turn.x].x, last = ranges[turn.x].y - 1, lastFinite = min(last, INFINITE - 1);
    uvec2 carry = ZERO;
    for (int bin = first; bin <= lastFinite; bin++) carry = carried(plus(carry, gather(value, bin, false)));
    bool negative = carry.y >= 0x80000000u;

    // The magnitude's bytes pass through the window, until its highest is on top.
    uvec2 window = ZERO;
    bool sticky = false;
    int top = 0;
    carry = ZERO;
    for (int bin = first; bin <= lastFinite || carry != ZERO; bin++) {
        uvec2 part = bin <= lastFinite ? gather(value, bin, true) : ZERO;
        carry = plus(carry, negative ? plus(~part, ONE) : part);
        if ((carry.x & 255u) != 0u) {
            int gap = min(8 * (bin - top), 64);
            sticky = sticky || up(window, 64 - gap) != ZERO;
            window = down(window, gap) | uvec2(0u, carry.x << 24);
            top = bin;
        }
        carry = carried(carry);
    }
    int exponent = max(8 * (top - 3) + findMSB(window.y) - FRACTION, 1), shift = exponent - 8 * (top - 7);
    uvec2 kept = down(window, shift), rest = up(window, 64 - shift);
    if (rest.y >= 0x80000000u && (sticky || rest != uvec2(0u, 0x80000000u) || (kept.x & 1u) != 0u)) kept = plus(kept, ONE);
    uvec2 bits = exponent >= SPECIAL ? INFINITY : plus(up(uvec2(exponent - 1, 0), FRACTION), kept);
    bits = window == ZERO ? ZERO : negative ? bits | SIGN : bits;

    bool high = first <= INFINITE && last >= INFINITE && gather(value, INFINITE, true) != ZERO;
    bool low = last > INFINITE && gather(value, INFINITE + 1, true) != ZERO;
    return high && low ? NOT_A_NUMBER : high ? INFINITY : low ? INFINITY | SIGN : bits;
}
#elif ADD
uvec2 total(int value) { return gather(value, 0, true); }
#else
uvec2 total(int value) {
    uvec2 key = gather(value, 0, true), ordered = MIN == 1 ? key ^ ONES : key;
#if FLOATING
    if (key == ZERO) return MIN == 1 ? INFINITY : INFINITY | SIGN;
    return key == ONES ? NOT_A_NUMBER : (ordered & SIGN) != ZERO ? ordered ^ SIGN : ordered ^ ONES;
#else
    return SIGNED == 1 ? ordered ^ SIGN : ordered;
#endif
}
#endif

void main() {
    int own = int((gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 128u + gl_LocalInvocationIndex), texel = tile.x / LANES + own;
    if (own == 0) ranges[1 - turn.x] = ivec2(0);
    if (own * LANES >= tile.y) return;
    uvec4 words = uvec4(0u);
    for (int lane = 0; lane < LANES; lane++) {
        uvec2 bits = own * LANES + lane < tile.y ? total(own * LANES + lane) : ZERO;
        words = DOUBLE == 1 ? uvec4(words.zw, bits) : uvec4(words.yzw, bits.x);
    }
    imageStore(totals, ivec2(texel & ((1 << turn.y) - 1), texel >> turn.y), words);
}
