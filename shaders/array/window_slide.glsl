// Each cell summarises the window of items that starts at it. The four windows of a quad have `inner`
// whole quads in common, whose summary is in middle; the rest comes from the three quads around those.
#include "window.glsl"
uniform int window, inner;
#if MIDDLE
in T IMAGES(middle);
#endif
#if ELEMENTS
layout(quads) out T result;
#else
layout(quads) out T IMAGES(result);
#endif

// Adds an item to the windows that reach it. Beyond is its distance past the end of the first.
void extend(inout Four r, S item, int beyond) {
    r.a = beyond <= 0 ? merge(r.a, item) : r.a;
    r.b = beyond <= 1 ? merge(r.b, item) : r.b;
    r.c = beyond <= 2 ? merge(r.c, item) : r.c;
    r.d = beyond <= 3 ? merge(r.d, item) : r.d;
}

void extend(inout Four r, Four f, int beyond) {
    extend(r, f.a, beyond);
    extend(r, f.b, beyond + 1);
    extend(r, f.c, beyond + 2);
    extend(r, f.d, beyond + 3);
}

void main() {
    int q = cell.x >> 2;
    Four own = itemsAt(q), near = itemsAt(q + 1 + inner), far = itemsAt(q + 2 + inner), r = own;
    if (window > 1) r = Four(merge(r.a, own.b), merge(r.b, own.c), merge(r.c, own.d), r.d);
    if (window > 2) r = Four(merge(r.a, own.c), merge(r.b, own.d), r.c, r.d);
    if (window > 3) r.a = merge(r.a, own.d);
#if MIDDLE
    Four f = FETCH(middle, (q + 1) >> 2, weight * T(4 * inner));
    int lane = (q + 1) & 3;
    extend(r, lane == 0 ? f.a : lane == 1 ? f.b : lane == 2 ? f.c : f.d, 0);
#endif
    extend(r, near, 4 * inner + 5 - window);
    extend(r, far, 4 * inner + 9 - window);
#if ELEMENTS
    result = V(outcome(r.a, T(window)), outcome(r.b, T(window)), outcome(r.c, T(window)), outcome(r.d, T(window)));
#else
    STORE(r);
#endif
}
