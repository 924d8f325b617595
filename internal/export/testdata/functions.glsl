// The functions and operators that other languages lack, or spell or define in another way.
in vec4 v;
in ivec2 n;
out float floats[40];
out uint words[28];

struct Pair { float a; vec2 b[2]; };
Pair pair(float x) { return Pair(x, vec2[](vec2(x), v.zw)); }
float[2] both(float x) { return float[](x, -x); }
float sum(vec2 x) { return x.x + 3.0 * x.y; }

void main() {
    int i = 0;
    floats[i++] = sum(asinh(v.xy));
    floats[i++] = acosh(abs(v.x) + 1.5);
    floats[i++] = atanh(v.x / 3.0);
    ivec2 exponent;
    floats[i++] = sum(frexp(v.xy * vec2(100, cell.x), exponent));
    floats[i++] = sum(vec2(exponent));
    floats[i++] = sum(ldexp(v.xy, n / 20));
    floats[i++] = mod(v.x * 4.0, 1.25) + sum(mod(v.xy, -0.75));
    floats[i++] = fract(v.x) + roundEven(float(n.x) / 2.0) + trunc(v.y * 3.0);
    floats[i++] = sign(v.x) / 2.0 + atan(v.y, v.z + 3.0);
    float whole;
    floats[i++] = modf(v.x * 3.0, whole);
    floats[i++] = whole;
    mat3x2 m = mat3x2(v, v.yx);
    floats[i++] = sum(m * v.xyz) + (v.zw * m).z;
    floats[i++] = sum(outerProduct(v.xy, v.yzw)[2]) + (transpose(m) * m)[1][2] + matrixCompMult(m, m)[2].x;
    mat3 square = mat3(5.0) + mat3(v, v.wzyx, 1.0);
    floats[i++] = inverse(square + mat3(3.0))[0][1] + determinant(square);
    floats[i++] = sum(mix(v.xy, v.zw, lessThan(v.xy, v.zw))) + mix(v.x, v.y, v.z);
    floats[i++] = smoothstep(-1.0, 1.0, v.x) + step(v.x, v.y) + fma(v.x, v.y, v.z);
    floats[i++] = reflect(v.x, 1.0) + refract(normalize(v.xy + 3.0), vec2(0, -1), 0.5).y + faceforward(v.x, v.y, v.z);
    floats[i++] = length(v.x) + distance(v.x, v.y) + normalize(v.x + 3.0) + dot(v.x, v.y) + cross(v.xyz, v.wxy).y;
    floats[i++] = sum(unpackHalf2x16(packHalf2x16(v.xy))) + unpackSnorm4x8(uint(n.x * 7919)).y + unpackUnorm2x16(uint(n.y)).x;
    floats[i++] = (n.x > 0 ? pair(v.x) : pair(v.y)).b[n.y & 1].y + both(v.z)[n.x & 1] + float(pair(v.x) == pair(max(v.x, v.y)));
    floats[i++] = float(isnan(uintBitsToFloat(0x7f800000u + uint(n.x & 1)))) + 2.0 * float(isinf(uintBitsToFloat(0x7f800000u - uint(n.y & 1))));
    vec4 changed = v;
    changed[n.x & 3] = 9.0;
    precise float kept = (changed.x + 1e6) - 1e6;
    floats[i++] = kept + radians(v.x) + degrees(v.y) + inversesqrt(v.z + 3.0);

    uvec2 u = uvec2(n) * 2654435761u, high, low;
    ivec2 above, below;
    i = 0;
    words[i++] = uaddCarry(u, u.yx, high).x;
    words[i++] = high.x;
    words[i++] = usubBorrow(u.x, u.y, high.y);
    words[i++] = high.y;
    umulExtended(u, u.yx + 5u, high, low);
    words[i++] = high.x ^ high.y;
    words[i++] = low.y;
    imulExtended(ivec2(u), ivec2(u.y, n.x), above, below);
    words[i++] = above.x;
    words[i++] = above.y ^ below.x;
    words[i++] = bitfieldExtract(u.x, 3, cell.x);
    words[i++] = bitfieldExtract(int(u.x), cell.y, 7);
    words[i++] = bitfieldInsert(u.x, u.y, cell.x, cell.y);
    words[i++] = bitfieldReverse(u.x) + bitCount(n.x);
    words[i++] = findMSB(n.x) * 64 + findMSB(u.y);
    words[i++] = findLSB(n.x);
    words[i++] = packUnorm4x8(v / 2.01) ^ packSnorm2x16(v.xy / 2.01) ^ packSnorm4x8(unpackSnorm4x8(u.x)) ^ packUnorm4x8(unpackUnorm4x8(u.y).wzyx);
    words[i++] = (n.x >> 2) + n.y / 7 + sign(n.x) + abs(n.y);
    words[i++] = uint(n.x > 0 ^^ n.y > 0) + uint(n == n.yx) * 2u + uint(any(not(bvec2(n & 1)))) * 4u;
    below *= 1000003;
    below.yx -= -above * n + 2147483647;
    words[i++] = (below[n.x & 1] += n.y - 2147483600);
    words[i++] = below.x ^ below.y;
    words[26] = n.x > 0 && i++ > 0 ? 1u : 2u;
    words[27] = i;
}
