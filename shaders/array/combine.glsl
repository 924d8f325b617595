// An associative operator on the fused parts, which Go defines as COMBINE(a, b), for one S and for four.
#define IDENTITY_PART(i, A, B) uniform A identity##i;
PARTS(IDENTITY_PART)
uniform int width, height; // of the formulas

#define COPY_IDENTITY(i, A, B) s.p##i = identity##i;
S identity() {
    S s;
    PARTS(COPY_IDENTITY)
    return s;
}

#define COPY_LANE(i, A, B) s.p##i = v.p##i[n];
S lane(Q v, int n) {
    S s;
    PARTS(COPY_LANE)
    return s;
}

S combine(S a, S b) { return COMBINE(a, b); }
Q combine(Q a, Q b) {
    return joined(combine(lane(a, 0), lane(b, 0)), combine(lane(a, 1), lane(b, 1)), combine(lane(a, 2), lane(b, 2)), combine(lane(a, 3), lane(b, 3)));
}
Q spread(S s) { return joined(s, s, s, s); }
S fold(Q v) { return combine(combine(lane(v, 0), lane(v, 1)), combine(lane(v, 2), lane(v, 3))); }

// The first count elements of v, and then the identity.
#define MASK_PART(i, A, B) v.p##i = B(count > 0 ? v.p##i.x : identity##i, count > 1 ? v.p##i.y : identity##i, count > 2 ? v.p##i.z : identity##i, count > 3 ? v.p##i.w : identity##i);
Q leading(int count, Q v) {
    PARTS(MASK_PART)
    return v;
}

// Quad q of a row, in which the identity follows the last element.
Q loadWithin(int q, int y) { return leading(q > (width - 1) >> 2 ? 0 : width - 4 * q, loadAll(min(q, (width - 1) >> 2), y, 0)); }

#define OUTPUT_PART(i, A, B) out A result##i;
#define QUADS_PART(i, A, B) layout(quads) out A result##i;
#define SET_PART(i, A, B) result##i = all.p##i;
