// Go's math.Round: halves go away from zero.
F nearest(F x) {
    F a = abs(x), whole = floor(a);
    F rounded = a - whole >= K(0.5) ? whole + K(1.0) : whole;
    return negative(x) ? -rounded : rounded;
}
