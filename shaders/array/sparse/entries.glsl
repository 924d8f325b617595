// The product of a sparse matrix with x, or one stage of it; see package pieces. With DENSE, x and the result are matrices and an
// invocation has four columns of a row. Otherwise they are vectors, and it has four rows.
uniform int width, planeRows, shift; // a plane has rows of 2^shift quads
#if ENTRIES // each row has a width of them, one in each plane; the column of one that it lacks is -1
in int columns;
in T values, x;
#endif
#if RUNS // each row also sums a run of what the stage before has made
in int starts;
in T sums;
#endif
layout(quads) out T result;

void main() {
    int q = cell.x >> 2, lines = DENSE == 1 ? cell.y >> 2 : q, across = lines & (1 << shift) - 1, down = lines >> shift;
#if ENTRIES
    for (int k = 0; k < width; k++) {
#if DENSE
        int lane = 4 * across + (cell.y & 3), column = at(columns, lane, down + k * planeRows);
        V v = at(values, lane, down + k * planeRows) * quad(x, q, max(column, 0));
        result += column < 0 ? V(0) : v;
#else
        ivec4 c = quad(columns, across, down + k * planeRows);
        V v = quad(values, across, down + k * planeRows) * V(at(x, c.x, 0), at(x, c.y, 0), at(x, c.z, 0), at(x, c.w, 0));
        result += V(c.x < 0 ? T(0) : v.x, c.y < 0 ? T(0) : v.y, c.z < 0 ? T(0) : v.z, c.w < 0 ? T(0) : v.w);
#endif
    }
#endif
#if RUNS && DENSE
    for (int i = at(starts, cell.y, 0), end = at(starts, cell.y + 1, 0); i < end; i++) result += quad(sums, q, i);
#elif RUNS
    // A turn takes a quad of each run, and fetches all four before it uses any.
    ivec4 from = quad(starts, q, 0), to = ivec4(from.yzw, at(starts, 4 * q + 4, 0)), count = min(to - from, (to + 3 >> 2) - (from >> 2));
    for (int i = 0, most = max(max(count.x, count.y), max(count.z, count.w)); i < most; i++) {
        V all[4];
        [[unroll]] for (int lane = 0; lane < 4; lane++) all[lane] = i < count[lane] ? quad(sums, (from[lane] >> 2) + i, 0) : V(0);
        [[unroll]] for (int lane = 0; lane < 4; lane++) {
            int start = 4 * ((from[lane] >> 2) + i), skipped = from[lane] - start;
            V v = first(to[lane] - start, first(4 - skipped, all[lane].wzyx, T(0)).wzyx, T(0));
            result[lane] += v.x + v.y + (v.z + v.w);
        }
    }
#endif
}
