// Each cell summarises four items.
#include "window.glsl"
layout(quads) out T IMAGES(result);

S summary(int q) {
    Four f = itemsAt(q);
    return merge(merge(f.a, f.b), merge(f.c, f.d));
}

void main() {
    Four r = Four(summary(cell.x), summary(cell.x + 1), summary(cell.x + 2), summary(cell.x + 3));
    STORE(r);
}
