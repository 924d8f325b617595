// The Householder reflection that clears a column below its head, given the sum of the squares there. Its vector is that
// column with lead in place of the head, over scale. Where nothing is to be cleared, scale is 0.
struct Reflection { T diagonal, lead, halfSquare, scale; };

Reflection reflectionOf(T head, T tail) {
    const T slight = T(WIDE_T == 1 ? 1e-37 : 1e-24) * T(WIDE_T == 1 ? 1e-37 : 1.0); // the columns were scaled to about 1
    T size = root(head * head + tail), diagonal = head < T(0) ? size : -size, lead = head - diagonal, halfSquare = size * abs(lead);
    return tail > slight ? Reflection(diagonal, lead, halfSquare, root(halfSquare)) : Reflection(head, T(0), T(0), T(0));
}
