// As fft_rows.glsl for a length whose factors are up to 7. A group holds ROOM numbers twice, and passes them back and forth.
#include "twiddle.glsl"
uniform int points, height, batch; // the length, the rows, and those of a group
uniform int radices;               // three bits for each pass
uniform T scale;
out T resultRe, resultIm;

shared C tile[2 * ROOM];
int from, done, pitch;

// A quotient of numbers below 4096.
int over(int n, float reciprocal) { return int((float(n) + 0.5) * reciprocal); }

#define PASS(R) { \
    int stride = points / R, turn = stride / done; \
    float perStride = 1.0 / float(stride), perDone = 1.0 / float(done); \
    C unit[R], v[R]; \
    for (int r = 1; r < R; r++) unit[r] = rootOfUnity(r * stride); \
    for (int n = t; n < batch * stride; n += 256) { \
        int b = over(n, perStride), j = n - b * stride, k = j - over(j, perDone) * done, target = ROOM - from + b * pitch + (j - k) * R + k; \
        for (int r = 0; r < R; r++) v[r] = tile[from + b * pitch + j + r * stride]; \
        for (int r = 1; r < R; r++) v[r] = times(v[r], rootOfUnity(r * k * turn)); \
        for (int s = 0; s < R; s++) { \
            C sum = v[0]; \
            for (int r = 1; r < R; r++) sum += r * s % R == 0 ? v[r] : 2 * (r * s % R) == R ? -v[r] : times(v[r], unit[r * s % R]); \
            tile[target + s * done] = sum; \
        } \
    } \
}

void main() {
    int t = int(gl_LocalInvocationIndex), quads = blocks(points, 4), top = txl_group() * batch, above = min(batch, 4);
    pitch = 4 * quads;
    for (int n = t; n < blocks(batch, above) * above * quads; n += 256) {
        int rest = n / above, b = rest / quads * above + n % above, q = rest % quads;
        Q z = loadAll(q, min(top + b, height - 1), 0);
        if (b < batch) for (int lane = 0; lane < 4; lane++) tile[b * pitch + 4 * q + lane] = C(z.p0[lane], z.p1[lane]);
    }
    from = 0;
    done = 1;
    for (int left = radices; left != 0; left >>= 3) {
        barrier();
        int radix = left & 7;
        if (radix == 2) PASS(2) else if (radix == 3) PASS(3) else if (radix == 4) PASS(4) else if (radix == 5) PASS(5) else PASS(7)
        from = ROOM - from;
        done *= radix;
    }
    barrier();
    for (int n = t; n < batch * quads; n += 256) {
        int b = n / quads, p = from + 4 * n;
        store(resultRe, n - b * quads, top + b, V(tile[p].x, tile[p + 1].x, tile[p + 2].x, tile[p + 3].x) * scale);
        store(resultIm, n - b * quads, top + b, V(tile[p].y, tile[p + 1].y, tile[p + 2].y, tile[p + 3].y) * scale);
    }
}
