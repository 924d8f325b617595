// The recurrence y[i] = x[i] + decay * y[i-1], within blocks of 16. With TOTALS a cell is the last
// value of a whole block on its own; otherwise a block starts from the carry of those before it.
uniform T decay, further; // two factors, since their product may be too small for a T
#if CARRIES
layout(zero) in T carries;
#endif

// An infinite value stays so, however small the factors have become.
T decayed(T y) {
    PRECISE T less = ROUNDED(y * decay) * further;
    return isinf(y) ? y : less;
}

V advance(T y, V x) {
    x.x += decayed(y);
    x.y += decayed(x.x);
    x.z += decayed(x.y);
    x.w += decayed(x.z);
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
