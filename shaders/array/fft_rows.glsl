// As fft.glsl along fused rows, with the whole transform of STEP bits done in shared memory. A group holds
// 4096 numbers: as many rows as fit.
#include "twiddle.glsl"
uniform int bits, height; // of the length, and the rows
uniform T scale;
out T resultRe, resultIm;

const int LENGTH = 1 << STEP, BATCH = 4096 >> STEP;
const int ABOVE = BATCH < 4 ? BATCH : 4; // rows that neighbours read together, which share a texel if they are a view's columns
shared C tile[4096];

// Where point p of row b is. The exclusive or spreads a butterfly's strided stores over the banks.
#define SLOT(b, p) (((b) * LENGTH + (p)) ^ (((b) * LENGTH + (p)) >> 4 & 15))

C v[16];

// Transforms each run of radix values in v, and leaves it in bit-reversed order.
void butterflies(int radix) {
    const vec2 sixteenth[8] = vec2[](vec2(1, 0), vec2(0.92387953251, 0.38268343237), vec2(0.70710678119), vec2(0.38268343237, 0.92387953251),
        vec2(0, 1), vec2(-0.38268343237, 0.92387953251), vec2(-0.70710678119, 0.70710678119), vec2(-0.92387953251, 0.38268343237));
    for (int level = 3; level >= 0; level--) {
        for (int n = 0; n < 8; n++) {
            int span = 1 << level, k = n & (span - 1), i = (n - k) * 2 + k;
            if (span < radix) {
                C difference = v[i] - v[i + span], w = sixteenth[k << (3 - level)] * vec2(1, -1);
                v[i] += v[i + span];
                v[i + span] = k == 0 ? difference : 2 * k == span ? C(difference.y, -difference.x) : times(difference, w);
            }
        }
    }
}

int reversed(int r, int count) { return ((r & 1) << 3 | (r & 2) << 1 | (r & 4) >> 1 | (r & 8) >> 3) >> (4 - count); }

// One Stockham pass in the tile, from transforms of length 1 << before, with a radix of 1 << count.
void pass(int t, int before, int count) {
    int radix = 1 << count, stride = LENGTH >> count;
    C w[16]; // fetching each root would take longer than the rest of the pass
    for (int i = 0; i < 16; i++) {
        int n = t + 256 * (i >> count), r = i & (radix - 1);
        int b = n / stride, j = n & (stride - 1);
        v[i] = tile[SLOT(b, j + r * stride)];
        if (before > 0 && r > 0) {
            w[r] = (r & r - 1) == 0 ? rootOfUnity(r * (j & ((1 << before) - 1)) << (bits - before - count)) : times(w[r & r - 1], w[r & -r]);
            v[i] = times(v[i], w[r]);
        }
    }
    butterflies(radix);
    barrier();
    for (int i = 0; i < 16; i++) {
        int n = t + 256 * (i >> count), r = reversed(i & (radix - 1), count);
        int b = n / stride, j = n & (stride - 1);
        tile[SLOT(b, (j >> before << (before + count)) + (j & ((1 << before) - 1)) + (r << before))] = v[i];
    }
    barrier();
}

void main() {
    int t = int(gl_LocalInvocationIndex);
    for (int i = 0; i < 4; i++) {
        int n = t + 256 * i, rest = n / ABOVE, b = rest / (LENGTH / 4) * ABOVE + n % ABOVE, q = rest & (LENGTH / 4 - 1);
        Q z = loadAll(q, min(txl_group() * BATCH + b, height - 1), 0);
        for (int lane = 0; lane < 4; lane++) tile[SLOT(b, 4 * q + lane)] = C(z.p0[lane], z.p1[lane]);
    }
    barrier();
    pass(t, 0, min(STEP, 4));
#if STEP > 4
    pass(t, 4, min(STEP - 4, 4));
#endif
#if STEP > 8
    pass(t, 8, STEP - 8);
#endif
    for (int i = 0; i < 4; i++) {
        int n = 4 * (t + 256 * i);
        int b = n / LENGTH, p = n & (LENGTH - 1), q = p >> 2, y = txl_group() * BATCH + b;
        C c0 = tile[SLOT(b, p)], c1 = tile[SLOT(b, p + 1)], c2 = tile[SLOT(b, p + 2)], c3 = tile[SLOT(b, p + 3)];
        store(resultRe, q, y, V(c0.x, c1.x, c2.x, c3.x) * scale);
        store(resultIm, q, y, V(c0.y, c1.y, c2.y, c3.y) * scale);
    }
}
