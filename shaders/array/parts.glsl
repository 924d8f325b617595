// What fused formulas are written with; see graph.fusion.
#define SCALAR_PART(i, A, B) A p##i;
#define VECTOR_PART(i, A, B) B p##i;
struct S { PARTS(SCALAR_PART) };
struct Q { PARTS(VECTOR_PART) };

#define JOIN_PART(i, A, B) all.p##i = B(a.p##i, b.p##i, c.p##i, d.p##i);
Q joined(S a, S b, S c, S d) {
    Q all;
    PARTS(JOIN_PART)
    return all;
}

#define load(q, y) loadAll(q, y, 0).p0

#define OUTPUT_PART(i, A, B) out A result##i;
#define QUADS_PART(i, A, B) layout(quads) out A result##i;
#define SET_PART(i, A, B) result##i = all.p##i;
