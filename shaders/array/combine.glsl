// An associative operator on the fused parts, for one S and for four. Go defines COMBINE(a, b) and IDENTITY.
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

#define CHOOSE_PART(i, A, B) s.p##i = real ? s.p##i : IDENTITY.p##i;
S orIdentity(bool real, S s) {
    PARTS(CHOOSE_PART)
    return s;
}

// The first count elements of v, and then the identity.
Q leading(int count, Q v) {
    return joined(orIdentity(count > 0, lane(v, 0)), orIdentity(count > 1, lane(v, 1)), orIdentity(count > 2, lane(v, 2)), orIdentity(count > 3, lane(v, 3)));
}

// Quad q of a row, in which the identity follows the last element.
Q loadWithin(int q, int y) { return leading(q > (width - 1) >> 2 ? 0 : width - 4 * q, loadAll(min(q, (width - 1) >> 2), y, 0)); }
