// The relatives of exp and log.
#include "exp.glsl"
#include "divide.glsl"

F exponentialLessOne(F x) {
    int n;
    F p = splitExp(clamp(x, K(-40.0), K(40.0)), n), scale = twoTo(x, n);
    PRECISE F y = scale * p + ROUNDED(scale - K(1.0));
    return isnan(x) || x == K(0.0) ? x : x > K(39.0) ? exponential(x) : y;
}

// The rounding of 1 + x is made good by the ratio of x to what was really added.
F logarithmOfOnePlus(F x) {
    PRECISE F sum = ROUNDED(K(1.0) + x), added = ROUNDED(sum - K(1.0));
    return added == K(0.0) ? x : logarithm(sum) * (x == added ? K(1.0) : quotient(x, added));
}

F logarithm2(F x) {
    int n;
    F l = splitLog(x, n);
    return x > K(0.0) && !isinf(x) ? F(n) + l * LOG2_E : logarithm(x);
}

F logarithm10(F x) {
    int n;
    F l = splitLog(x, n);
    PRECISE F y = F(n) * K(0.301025390625) + ROUNDED(F(n) * K(4.605038981195213738895e-6) + l * K(0.4342944819032518276511));
    return x > K(0.0) && !isinf(x) ? y : logarithm(x);
}

F logarithmOfSum(F a, F b) {
    return isnan(a) || isnan(b) ? F(NOT_A_NUMBER) : max(a, b) + logarithmOfOnePlus(a == b ? K(1.0) : exponential(-abs(a - b)));
}

// Half of exp(a), which fits a little farther than exp(a) does.
F halfExponential(F a) {
    PRECISE F base = exponential(K(0.5) * a), y = ROUNDED(K(0.5) * base) * base;
    return y;
}

F hyperbolicSine(F x) {
    F a = abs(x), e = exponentialLessOne(min(a, K(20.0)));
    F y = a < K(20.0) ? K(0.5) * (e + quotient(e, e + K(1.0))) : halfExponential(a);
    return a < K(1e-9) ? x : negative(x) ? -y : y;
}

F hyperbolicCosine(F x) {
    F a = abs(x), e = exponential(min(a, K(20.0)));
    return a < K(20.0) ? K(0.5) * (e + quotient(K(1.0), e)) : halfExponential(a);
}

F areaSine(F x) {
    F a = abs(x);
    F y = a > K(1e9) ? logarithm(a) + (LN2_HIGH + LN2_LOW) : logarithmOfOnePlus(a + quotient(a * a, K(1.0) + root(K(1.0) + a * a)));
    return negative(x) ? -y : y;
}

F areaCosine(F x) {
    PRECISE F t = ROUNDED(x - K(1.0));
    return x < K(1.0) ? F(NOT_A_NUMBER) : x > K(1e9) ? logarithm(x) + (LN2_HIGH + LN2_LOW) : logarithmOfOnePlus(t + root(t * (K(2.0) + t)));
}

F areaTangent(F x) {
    PRECISE F a = abs(x), rest = ROUNDED(K(1.0) - a);
    F y = a > K(1.0) ? F(NOT_A_NUMBER) : a == K(1.0) ? F(INFINITY) : K(0.5) * logarithmOfOnePlus(quotient(K(2.0) * a, rest));
    return negative(x) ? -y : y;
}
