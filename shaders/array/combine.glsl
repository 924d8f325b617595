// A reduction's operator, COMBINE(a, b), on elements and on quads.
uniform T identity;
uniform int width, height; // of the expression

T combine(T a, T b) { return COMBINE(a, b); }
V combine(V a, V b) { return V(combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z), combine(a.w, b.w)); }
T fold(V v) { return combine(combine(v.x, v.y), combine(v.z, v.w)); }
