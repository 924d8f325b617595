// BATCH transforms of POINTS numbers each, which a group holds in registers. Go writes the butterflies, and the passes of
// Stockham's method from the steps here. Between two passes the numbers change hands through shared memory, a part at a time.
#if WIDE_T
#define C dvec2
#else
#define C vec2
#endif
shared T tile[BATCH * PITCH];
C v[EACH];
int member; // this invocation's place in the group

// Spreads the strided points of a power of two over the banks. It adds up over numbers that share no bit.
int slot(int point) { return (POINTS & POINTS - 1) == 0 ? point + (point >> 5) : point; }

C times(C a, C b) { return C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

// Root m of unity of order n, where quarter is pi / 2n. Whole quarter turns are taken off exactly.
C rootOfUnity(int m, int n, T quarter) {
    int quarters = int(float(m) * float(quarter) * 2.546479 + 0.5);
    T angle = T(4 * m - quarters * n) * quarter, c = nearSine(angle, 1), s = nearSine(angle, 0);
    C w = (quarters & 1) == 0 ? C(c, -s) : C(-s, -c);
    return (quarters & 2) == 0 ? w : -w;
}

int turnsOf(int radix) { return (BATCH * POINTS / radix + 255) / 256; }

// The transform and the place in it of this invocation's butterfly in some turn. Those with none repeat the last.
ivec2 butterfly(int turn, int radix) {
    uint each = uint(POINTS / radix), count = uint(BATCH) * each, n = uint(member + 256 * turn);
    n = uint(256 * turn + 256) > count ? min(n, count - 1u) : n;
    return BATCH % 32 == 0 ? ivec2(n % uint(BATCH), n / uint(BATCH)) : ivec2(n / each, n % each);
}

// The point that a butterfly's first result is, if it joins transforms of the given length.
int firstResult(int place, int radix, int done) { return int(uint(place) / uint(done)) * done * (radix - 1) + place; }

void take(int part, int radix) {
    barrier();
    for (int i = 0; i < EACH; i++) {
        ivec2 b = butterfly(i / radix, radix);
        if (i / radix < turnsOf(radix)) v[i][part] = tile[b.x * PITCH + slot(b.y) + slot(i % radix * (POINTS / radix))];
    }
    barrier();
}

void give(int part, int radix, int done) {
    for (int i = 0; i < EACH; i++) {
        ivec2 b = butterfly(i / radix, radix);
        if (i / radix < turnsOf(radix)) tile[b.x * PITCH + slot(firstResult(b.y, radix, done)) + slot(i % radix * done)] = v[i][part];
    }
}

// Multiplies each of a butterfly's numbers by its power of root m, and by first if that is used.
void twiddle(int turn, int radix, int m, int n, T quarter, bool used, C first) {
    C w[32], one = rootOfUnity(m, n, quarter), four = radix > 4 ? rootOfUnity(4 * m, n, quarter) : one;
    for (int r = 0; r < radix; r++) {
        w[r] = r == 0 ? first : !used && r == 1 ? one : !used && r == 4 ? four : r < 4 ? times(w[max(r - 1, 0)], one) : times(w[max(r - 4, 0)], four);
        if (used || r > 0) v[turn * radix + r] = times(v[turn * radix + r], w[r]);
    }
}

void twiddleWithin(int turn, int radix, int done, T quarter) {
    twiddle(turn, radix, int(uint(butterfly(turn, radix).y) % uint(done)), done * radix, quarter, false, C(0));
}
