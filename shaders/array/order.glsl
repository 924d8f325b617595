// The order of a sort, which is Go's: NaN comes first. With INDICES each key carries its first place.
bool less(T a, T b) {
#if FLOATING
    return a < b || isnan(a) && !isnan(b);
#else
    return a < b;
#endif
}

#if DESCENDING
#define BEFORE(a, b) less(b, a)
#else
#define BEFORE(a, b) less(a, b)
#endif

// Sets taken to how many of the first k merged keys come from run A. Ties go to A, so a sort is stable.
#define SPLIT(taken, k, KEY, startA, countA, startB, countB) { \
    int high = min(k, countA); \
    for (taken = max(0, k - countB); taken < high;) { \
        int middle = (taken + high) >> 1; \
        if (BEFORE(KEY(startB + k - 1 - middle), KEY(startA + middle))) high = middle; else taken = middle + 1; \
    } \
}

// The two sorted runs that place x belongs to in a merge: the start and count of each.
ivec4 runsAround(int x, int run, int width) {
    int start = x & ~(run - 1) & ~run, countA = clamp(width - start, 0, run);
    return ivec4(start, countA, start + countA, clamp(width - start - countA, 0, run));
}
