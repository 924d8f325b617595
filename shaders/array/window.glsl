// The summary S of some consecutive items, and how two merge. Nothing is ever taken out of one, so
// errors do not build up along a row, and a NaN reaches only the summaries that hold it.
#if MOMENTS
// A count, one of the values, the mean's distance from it, and the sum of squared deviations.
// Kept apart like this, a mean far from zero costs the deviations no digits.
#define S V
#define IMAGES(name) name##Value, name##Offset, name##Squares
#define FETCH(name, q, count) moments(quad(name##Value, q, cell.y), quad(name##Offset, q, cell.y), quad(name##Squares, q, cell.y), count)
#define STORE(r) resultValue = V(r.a.y, r.b.y, r.c.y, r.d.y); resultOffset = V(r.a.z, r.b.z, r.c.z, r.d.z); resultSquares = V(r.a.w, r.b.w, r.c.w, r.d.w)
S merge(S a, S b) {
    PRECISE T gap = ROUNDED(b.y - a.y) + ROUNDED(b.z - a.z);
    T count = a.x + b.x, share = b.x / count;
    return S(count, a.y, a.z + gap * share, a.w + b.w + gap * gap * a.x * share);
}
#else
#define S T
#define IMAGES(name) name
#define FETCH(name, q, count) four(quad(name, q, cell.y))
#define STORE(r) result = V(r.a, r.b, r.c, r.d)
S merge(S a, S b) { return COMBINE(a, b); }
#endif

struct Four { S a, b, c, d; };

#if MOMENTS
Four moments(V value, V offset, V squares, T count) {
    return Four(S(count, value.x, offset.x, squares.x), S(count, value.y, offset.y, squares.y),
        S(count, value.z, offset.z, squares.z), S(count, value.w, offset.w, squares.w));
}
Four four(V v) { return moments(v, V(0), V(0), T(1)); }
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
