// Integer arithmetic with Go's results, for the cases that GLSL leaves undefined.
// Each function takes int, uint, or two vectors of one type.

// x / y, rounded toward zero. It is 0 where y is 0.
uint intDiv(uint x, uint y) { return y == 0u ? 0u : x / max(y, 1u); }

// x % y, with the sign of x. It is 0 where y is 0.
uint intRem(uint x, uint y) { return x % max(y, 1u); }

// abs(x), also right for the least int.
uint txl_magnitude(int x) { return x < 0 ? 0u - uint(x) : uint(x); }

int intDiv(int x, int y) {
    uint q = intDiv(txl_magnitude(x), txl_magnitude(y));
    return int((x < 0) != (y < 0) ? 0u - q : q);
}

int intRem(int x, int y) {
    uint r = intRem(txl_magnitude(x), txl_magnitude(y));
    return int(x < 0 ? 0u - r : r);
}

// x << n and x >> n. A count of 32 or more, or a negative one, shifts every bit out.
uint shiftLeft(uint x, uint n) { return n < 32u ? x << (n & 31u) : 0u; }
uint shiftRight(uint x, uint n) { return n < 32u ? x >> (n & 31u) : 0u; }
uint shiftLeft(uint x, int n) { return shiftLeft(x, uint(n)); }
uint shiftRight(uint x, int n) { return shiftRight(x, uint(n)); }
int shiftLeft(int x, int n) { return int(shiftLeft(uint(x), uint(n))); }
int shiftRight(int x, int n) { return x >> int(min(uint(n), 31u)); }

// x to the power n, by squaring. Integers wrap around; a negative n gives intDiv(1, x^-n).
// The float forms are right for a negative x, which pow is not.
#define txl_power(T) \
    T intPow(T x, uint n) { \
        T result = T(1); \
        for (; n != 0u; n >>= 1) { \
            if ((n & 1u) != 0u) result *= x; \
            x *= x; \
        } \
        return result; \
    }
txl_power(uint)
txl_power(int)
txl_power(float)

int intPow(int x, int n) { return n < 0 && txl_magnitude(x) != 1u ? 0 : intPow(x, txl_magnitude(n)); }
uint intPow(uint x, int n) { return n < 0 && x != 1u ? 0u : intPow(x, txl_magnitude(n)); }
float intPow(float x, int n) {
    float p = intPow(x, txl_magnitude(n));
    return n < 0 ? 1.0 / p : p;
}

#if TEXEL_DOUBLES
txl_power(double)
double intPow(double x, int n) {
    double p = intPow(x, txl_magnitude(n));
    return n < 0 ? 1.0 / p : p;
}
#endif

#define txl_vectors(f, V) \
    V##2 f(V##2 a, V##2 b) { return V##2(f(a.x, b.x), f(a.y, b.y)); } \
    V##3 f(V##3 a, V##3 b) { return V##3(f(a.xy, b.xy), f(a.z, b.z)); } \
    V##4 f(V##4 a, V##4 b) { return V##4(f(a.xy, b.xy), f(a.zw, b.zw)); }
txl_vectors(intDiv, ivec)
txl_vectors(intDiv, uvec)
txl_vectors(intRem, ivec)
txl_vectors(intRem, uvec)
txl_vectors(shiftLeft, ivec)
txl_vectors(shiftLeft, uvec)
txl_vectors(shiftRight, ivec)
txl_vectors(shiftRight, uvec)
txl_vectors(intPow, ivec)
txl_vectors(intPow, uvec)
