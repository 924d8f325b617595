// The formulas around the sums of a mean, a variance and a norm; see op.Over.
#include "hypot.glsl"
#include "float.glsl"

// A sum of any 2³¹ numbers, or of their differences, fits once they are shrunk.
F shrunk(F x) { return SCALED(x, K(5.820766091346741e-11)); }
F shrunkGap(F x, F pivot) {
    PRECISE F d = ROUNDED(shrunk(x)) - HIDDEN(shrunk(pivot));
    return d;
}

// The mean, from the sums of the distances to a pivot, plain and shrunk.
F meanOf(F sum, F small, F count, F pivot) {
    bool fits = abs(sum) < F(INFINITY);
    PRECISE F mean = ROUNDED(quotient(fits ? sum : small, count)) + (fits ? pivot : ROUNDED(shrunk(pivot)));
    return fits ? mean : ROUNDED(mean) * K(17179869184.0);
}

// The distance from a centre, at the scale where the square of the farthest distance is safe.
F deviation(F x, F centre, F farthest) {
    F scale = safeScale(farthest).x, before = min(scale, K(1.0));
    PRECISE F d = ROUNDED(ROUNDED(x * before) - HIDDEN(centre * before)) * max(scale, K(1.0));
    return d;
}

// The covariance at that scale, from the sum of the deviations' products and the sums of each.
F scaledCovariance(F products, F a, F b, F count, F correction) {
    PRECISE F centred = products - quotient(a * b, count);
    return count > correction ? quotient(centred, count - correction) : F(NOT_A_NUMBER);
}
F scaledVariance(F squares, F sum, F count, F correction) {
    PRECISE F centred = squares - sum * quotient(sum, count);
    return count > correction && !isnan(centred) ? quotient(max(centred, K(0.0)), count - correction) : F(NOT_A_NUMBER);
}

// The parts of op.moments, which works on halved distances from a pivot so that they fit.
F halfGap(F x, F pivot) {
    PRECISE F d = x * K(0.5) - pivot * K(0.5);
    return d;
}
F joinedCount(F m, F n) { return m + n; }
F shareOfSecond(F m, F n) { return m == K(0.0) ? K(1.0) : n / (m + n); }
F joinedMean(F m, F n, F a, F b) { return a + (b - a) * shareOfSecond(m, n); }
F joinedAt(F scale, F m, F n, F a, F b, F s, F t) {
    F weight = m * shareOfSecond(m, n);
    PRECISE F gap = (weight == K(0.0) ? K(0.0) : b - a) * scale;
    return s + t + gap * weight * gap;
}
F joinedSquares(F m, F n, F a, F b, F s, F t) { return joinedAt(K(1.0), m, n, a, b, s, t); }
F joinedSmallSquares(F m, F n, F a, F b, F s, F t) { return joinedAt(K(1.0) / safeScale(K(0.0)).x, m, n, a, b, s, t); }
F joinedLargeSquares(F m, F n, F a, F b, F s, F t) { return joinedAt(safeScale(K(0.0)).x, m, n, a, b, s, t); }

// The variance from those, at the scale that suits their size.
F sizeOfSquares(F squares) { return sqrt(squares); }
F fromSquares(F mean, F squares, F small, F large, F divisor) {
    F scale = safeScale(sqrt(squares)).y;
    return divisor > K(0.0) && abs(mean) < F(INFINITY) ? quotient(K(4.0) * (scale > K(1.0) ? small : scale < K(1.0) ? large : squares), divisor) : F(NOT_A_NUMBER);
}

F unscaled(F covariance, F farthestA, F farthestB) {
    return scaleBy(covariance, normalExponent(safeScale(farthestA).y) + normalExponent(safeScale(farthestB).y));
}
F unscaledRoot(F variance, F farthest) { return ROUNDED(root(variance)) * safeScale(farthest).y; }

// A norm adds squares at three scales, and takes the one that fits.
F smallSquare(F x) {
    PRECISE F scaled = ROUNDED(x * safeScale(F(INFINITY)).x);
    return scaled * scaled;
}
F largeSquare(F x) {
    PRECISE F scaled = ROUNDED(x * safeScale(F(INFINITY)).y);
    return scaled * scaled;
}
F lengthOf(F squares, F small, F large) {
    F size = sqrt(squares), scale = safeScale(size).y;
    return ROUNDED(root(scale > K(1.0) ? small : scale < K(1.0) ? large : squares)) * scale;
}
