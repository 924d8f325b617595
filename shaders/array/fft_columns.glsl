// As fft.glsl down columns, with a step of 3 to 6 bits: one butterfly of radix 8, an exchange through
// shared memory, and butterflies of radix REST. An invocation holds eight points of four columns.
// A group's BATCH transforms come from ADJACENT neighbouring rows, so that it reads squares of texels.
#include "twiddle.glsl"
uniform int bits, done; // of the length, and of the transforms so far
uniform T scale;
in T re, im;
out T resultRe, resultIm;

const int REST = 1 << (STEP - 3), BATCH = 256 / REST;
shared V tile[8 * 256];

V x[8], y[8]; // real and imaginary parts

void rotate(int i, C w) {
    V real = x[i] * w.x - y[i] * w.y;
    y[i] = x[i] * w.y + y[i] * w.x;
    x[i] = real;
}

// Multiplies each point by first and by its number's power of root m. Points may be in bit-reversed order.
void twiddle(C first, int m, bool reverse) {
    C w[8], powers[3] = C[](rootOfUnity(m), rootOfUnity(2 * m), rootOfUnity(4 * m));
    for (int i = 0; i < 8; i++) {
        int bit = (i & 1) != 0 ? 0 : (i & 2) != 0 ? 1 : 2;
        w[i] = i == 0 ? first : times(w[i & i - 1], powers[reverse ? 2 - bit : bit]);
        rotate(i, w[i]);
    }
}

// Transforms each run of radix points, and leaves it in bit-reversed order.
void butterflies(int radix) {
    for (int level = 2; level >= 0; level--) {
        for (int n = 0; n < 4; n++) {
            int span = 1 << level, k = n & (span - 1), i = (n - k) * 2 + k, eighths = k << (2 - level);
            if (span < radix) {
                V dx = x[i] - x[i + span], dy = y[i] - y[i + span];
                x[i] += x[i + span];
                y[i] += y[i + span];
                x[i + span] = eighths >= 2 ? dy : dx;
                y[i + span] = eighths >= 2 ? -dx : dy;
                if ((eighths & 1) != 0) rotate(i + span, C(0.70710678119, -0.70710678119));
            }
        }
    }
}

int reversed(int r, int count) { return ((r & 1) << 2 | r & 2 | r >> 2) >> (3 - count); }

// The quad of columns and the first row of invocation t's transform.
ivec2 transformOf(int t) {
    int b = t & (BATCH - 1), across = blocks(size(re).x, 4 * BATCH / ADJACENT), down = txl_group() / across;
    int q = (txl_group() - down * across) * (BATCH / ADJACENT) + b / (8 * ADJACENT) * 8 + (b & 7);
    return ivec2(q, down * ADJACENT + (b >> 3 & (ADJACENT - 1)));
}

// Invocation u of a transform gives result c of its first butterfly to invocation c % REST.
#define EXCHANGE(v) \
    for (int i = 0; i < 8; i++) tile[reversed(i, 3) * 256 + giver] = v[i]; \
    barrier(); \
    for (int i = 0; i < 8; i++) v[i] = tile[(t / BATCH + (i & -REST)) * 256 + (i & (REST - 1)) * BATCH + (t & (BATCH - 1))];

void main() {
    int t = int(gl_LocalInvocationIndex), u = t / BATCH, unit = bits - done - STEP;
    ivec2 from = transformOf(t);
    int q = min(from.x, size(re).x - 1 >> 2), k = from.y & ((1 << done) - 1);
    for (int i = 0; i < 8; i++) {
        int row = from.y + (u + REST * i << bits - STEP);
        x[i] = quad(re, q, row);
        y[i] = quad(im, q, row);
    }
#if !FIRST
    twiddle(C(1, 0), REST * k << unit, false);
#endif
    butterflies(8);
#if STEP > 3
    twiddle(rootOfUnity(u * k << unit), u << bits - STEP, true);
    int giver = t;
#if FIRST && STEP > 4
    // Here a transform's own results are neighbours, so that squares are written if these bits change places.
    t ^= ((t >> 3 ^ u) & 3) * (8 + BATCH);
#endif
    EXCHANGE(x)
    barrier();
    EXCHANGE(y)
    butterflies(REST);
#endif
    ivec2 to = transformOf(t);
    int start = (to.y >> done << done + STEP) + (to.y & ((1 << done) - 1));
    for (int i = 0; i < 8; i++) {
        int m = STEP == 3 ? reversed(i, 3) : t / BATCH + (i & -REST) + 8 * reversed(i & (REST - 1), STEP - 3);
        store(resultRe, to.x, start + (m << done), x[i] * scale);
        store(resultIm, to.x, start + (m << done), y[i] * scale);
    }
}
