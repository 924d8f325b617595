// As product.glsl, for one that is too thin for tiles. A team has four rows of a quad, and its members share the depth.
BLOCK(a)
BLOCK(b)
uniform int depth, partDepth, matrices, teamBits;
shared V sums[4 * 256];

void main() {
    int t = int(gl_LocalInvocationIndex), members = 1 << teamBits, member = t & members - 1, line = (txl_group() << 8 - teamBits) + (t >> teamBits);
    int band = line / quads, q = line - band * quads, place = band / blocks(rows, 4), row = 4 * (band - place * blocks(rows, 4));
    int part = place / matrices, matrix = place - part * matrices;
    V c[4] = V[](V(0), V(0), V(0), V(0)), total = V(0);
    for (int k = part * partDepth + 4 * member, to = place < batch ? min(depth, (part + 1) * partDepth) : 0; k < to; k += 4 * members) {
        V f[4], g[4];
        [[unroll]] for (int i = 0; i < 4; i++) {
            f[i] = TRANSPOSED == 1 ? QUAD_OF(a, matrix, k + i, row >> 2) : QUAD_OF(a, matrix, min(row + i, rows - 1), k >> 2);
            g[i] = QUAD_OF(b, matrix, k + i, q);
        }
        [[unroll]] for (int i = 0; i < 16; i++) c[i % 4] += (TRANSPOSED == 1 ? f[i / 4][i % 4] : f[i % 4][i / 4]) * g[i / 4];
    }
    [[unroll]] for (int i = 0; i < 4; i++) sums[256 * i + t] = c[i];
    barrier();
    if (member >= 4 || place >= batch || row + member >= rows) return;
    for (int from = member; from < member + members; from += 4) {
        [[unroll]] for (int i = 0; i < 4; i++) total += sums[256 * member + t - member + (from + i & members - 1)];
    }
#if CHANGES
    total = OLD(matrix, row + member, q) - total;
#endif
    STORE(place, row + member, q, total);
}
