// The summary S of some consecutive items, and how two merge. Nothing is ever taken out of one, so
// errors do not build up along a row, and a NaN reaches only the summaries that hold it.
#if MOMENTS
// A count, one of the values, the mean's distance from it, and the standard deviation, all but the count divided by 4.
// Kept like this, a mean far from zero costs the deviations no digits, and nothing overflows.
#define S V
#define IMAGES(name) name##Value, name##Offset, name##Spread
#define FETCH(name, q, count) moments(quad(name##Value, q, cell.y), quad(name##Offset, q, cell.y), quad(name##Spread, q, cell.y), count)
#define STORE(r) resultValue = V(r.a.y, r.b.y, r.c.y, r.d.y); resultOffset = V(r.a.z, r.b.z, r.c.z, r.d.z); resultSpread = V(r.a.w, r.b.w, r.c.w, r.d.w)
S merge(S a, S b) {
    PRECISE T gap = ROUNDED(b.y - HIDDEN(a.y)) + HIDDEN(b.z - a.z);
    T count = a.x + b.x, share = b.x / count, rest = a.x / count, size = max(abs(gap), max(a.w, b.w));
    PRECISE V safe = ROUNDED(V(a.w, b.w, gap, 0) * safeScale(size).x);
    return S(count, a.y, a.z + gap * share, sqrt(rest * safe.x * safe.x + share * (safe.y * safe.y + rest * safe.z * safe.z)) * safeScale(size).y);
}
// A window whose mean is not finite has no deviation.
T outcome(S s, T count) { return abs(s.y + s.z) < T(INFINITY) ? T(4) * s.w : T(NOT_A_NUMBER); }
#elif MEAN
// The sum, and a small multiple of it for when that overflows.
#if WIDE_T
#define S dvec2
#else
#define S vec2
#endif
#define IMAGES(name) name##Sum, name##Small
#define FETCH(name, q, count) pairs(quad(name##Sum, q, cell.y), quad(name##Small, q, cell.y))
#define STORE(r) resultSum = V(r.a.x, r.b.x, r.c.x, r.d.x); resultSmall = V(r.a.y, r.b.y, r.c.y, r.d.y)
#define SHRINK T(4294967296.0)
S merge(S a, S b) { return S(a.x + b.x, a.y + HIDDEN(b.y)); }
T outcome(S s, T count) {
    bool fits = abs(s.x) < T(INFINITY);
    return quotient(fits ? s.x : s.y, count) * (fits ? T(1) : SHRINK);
}
#else
#define S T
#define IMAGES(name) name
#define FETCH(name, q, count) four(quad(name, q, cell.y))
#define STORE(r) result = V(r.a, r.b, r.c, r.d)
S merge(S a, S b) { return COMBINE(a, b); }
T outcome(S s, T count) { return s; }
#endif

struct Four { S a, b, c, d; };

#if MOMENTS
Four moments(V value, V offset, V spread, T count) {
    return Four(S(count, value.x, offset.x, spread.x), S(count, value.y, offset.y, spread.y),
        S(count, value.z, offset.z, spread.z), S(count, value.w, offset.w, spread.w));
}
Four four(V v) { return moments(SCALED(v, T(0.25)), V(0), V(0), T(1)); }
#elif MEAN
Four pairs(V sum, V small) { return Four(S(sum.x, small.x), S(sum.y, small.y), S(sum.z, small.z), S(sum.w, small.w)); }
Four four(V v) {
    PRECISE V small = SCALED(v, T(1) / SHRINK);
    return pairs(v, small);
}
#else
Four four(V v) { return Four(v.x, v.y, v.z, v.w); }
#endif

// The items are the elements themselves, or else summaries of weight elements each.
uniform T weight;
#if ELEMENTS
in T items;
Four itemsAt(int q) { return four(quad(items, min(q, blocks(size(items).x, 4) - 1), cell.y)); }
#else
in T IMAGES(items);
uniform int lastQuad;
Four itemsAt(int q) { return FETCH(items, min(q, lastQuad), weight); }
#endif
