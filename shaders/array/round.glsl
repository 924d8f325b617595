// Go's math.Round: halves go away from zero.
F nearest(F x) {
    F a = abs(x), whole = floor(a);
    F rounded = a - whole >= K(0.5) ? whole + K(1.0) : whole;
    return negative(x) ? -rounded : rounded;
}

// A driver may lose the sign of a zero in these.
F signedLike(F whole, F x) { return negative(x) ? -abs(whole) : whole; }
F upward(F x) { return signedLike(ceil(x), x); }
F truncated(F x) { return signedLike(trunc(x), x); }
F nearestEven(F x) { return signedLike(roundEven(x), x); }
