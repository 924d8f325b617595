// What both scans share.
#include "combine.glsl"

// Each element of v combined with those before it.
Q running(Q v) {
    S a = lane(v, 0), b = combine(a, lane(v, 1)), c = combine(b, lane(v, 2));
    return joined(a, b, c, combine(c, lane(v, 3)));
}

#if SETTLES
// The sums of a block are rounded otherwise than the one that the next starts from. Local is a sum within the block and total
// the last of those. Held to that next start, the sums of numbers of one sign never turn back, and a zero changes nothing.
T settled(T sum, T local, T total, T next) { return local == total || local < total && sum > next || local > total && sum < next ? next : sum; }
V settled(V sums, V local, T total, T next) {
    return V(settled(sums.x, local.x, total, next), settled(sums.y, local.y, total, next), settled(sums.z, local.z, total, next), settled(sums.w, local.w, total, next));
}
#endif

#define CARRIES_PART(i, A, B) in A carries##i;
#define CARRY_PART(i, A, B) s.p##i = x < 0 ? IDENTITY.p##i : at(carries##i, x, y);
#if CARRIES
PARTS(CARRIES_PART)
S carry(int x, int y) {
    S s;
    PARTS(CARRY_PART)
    return s;
}
#endif
