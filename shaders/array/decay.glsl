// The recurrence y[i] = x[i] + decay * y[i-1], within blocks of 16. With TOTALS a cell is the last
// value of a whole block on its own; otherwise a block starts from the carry of those before it.
uniform T decay;
#if CARRIES
layout(zero) in T carries;
#endif

V advance(T y, V x) {
    x.x += decay * y;
    x.y += decay * x.x;
    x.z += decay * x.y;
    x.w += decay * x.z;
    return x;
}

#if TOTALS
out T result;
void main() {
    for (int q = 4 * cell.x; q < 4 * cell.x + 4; q++) result = advance(result, load(q, cell.y)).w;
}
#else
layout(quads) out T result;
void main() {
#if CARRIES
    result.w = at(carries, (cell.x >> 4) - 1, cell.y);
#endif
    for (int q = cell.x >> 4 << 2; q <= cell.x >> 2; q++) result = advance(result.w, load(q, cell.y));
}
#endif
