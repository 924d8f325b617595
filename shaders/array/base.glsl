// What every array kernel starts with. Go has defined T and V, the types of one element and of four,
// and three flags: FLOATING, WIDE_T for doubles, and REFINE for a card, whose quotients and roots take a step of
// Newton's method. A kernel's images and uniforms are given in the order of their declarations.

uniform vec4 special; // 1, 0, infinity and NaN, which the compiler cannot know
#define INFINITY special.z
#define NOT_A_NUMBER special.w

// ROUNDED keeps a result from being merged with the arithmetic around it. It needs a PRECISE variable.
// HIDDEN does so too, and its value is not seen to equal a rounded one. SCALED multiplies by a constant that stays where it is,
// and is not taken out of a sum that would then overflow.
#if txl_precise
#define PRECISE precise
#define ROUNDED(x) (x)
#define HIDDEN(x) (x)
#define SCALED(x, c) ((x) * (c))
#else
#define PRECISE
#define ROUNDED(v) ((v) * special.x)
#define HIDDEN(v) ((v) * (special.x + special.y))
#define SCALED(v, c) ((v) * ((c) + special.y))
#endif

// a * b + c. A card would take two operations for it in a precise result.
#if REFINE
#define MAD(a, b, c) fma(a, b, c)
#else
#define MAD(a, b, c) ((a) * (b) + (c))
#endif

// Whether the sign bit is set, as it is in -0.
#if txl_version >= 330
bool negative(float x) { return floatBitsToInt(x) < 0; }
#else
bool negative(float x) { return x < 0.0 || special.x / x < 0.0; }
#endif

// Go's min and max: NaN wins, and -0 is less than 0.
#define EXTREMES(F) \
    F least(F a, F b) { return isnan(a) || a < b || a == b && negative(a) ? a : b; } \
    F greatest(F a, F b) { return isnan(a) || a > b || a == b && negative(b) ? a : b; }
EXTREMES(float)
#if TEXEL_DOUBLES
bool negative(double x) { return unpackDouble2x32(x).y >= 0x80000000u; }
EXTREMES(double)
#endif
int least(int a, int b) { return min(a, b); }
int greatest(int a, int b) { return max(a, b); }
uint least(uint a, uint b) { return min(a, b); }
uint greatest(uint a, uint b) { return max(a, b); }

// The first count elements of v, and then filler.
V first(int count, V v, T filler) {
    return V(count > 0 ? v.x : filler, count > 1 ? v.y : filler, count > 2 ? v.z : filler, count > 3 ? v.w : filler);
}

// How many blocks cover n, which is positive.
int blocks(int n, int size) { return (n - 1) / size + 1; }

// n / d for an n that is not negative, where Go has made a factor and a shift of d; see index.Writer.
#if txl_version >= 400
#define DIVIDED(I, U) I divided(I n, int factor, int shift) { U high, low; umulExtended(U(n) << 1, U(factor), high, low); return I(high >> shift); }
#else
#define DIVIDED(I, U) I divided(I n, int d, int shift) { return I(U(n) / uint(d)); }
#endif
DIVIDED(int, uint)
DIVIDED(ivec4, uvec4)
