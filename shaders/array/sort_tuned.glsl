// A group produces one tile of a sort, by merging in shared memory. With MERGE the tile is part of
// two merged runs; without, it is a tile of the input, sorted.
#include "order.glsl"
uniform int run, width;
in T keys;
#if MERGE
#if INDICES
in int indices;
#endif
in int splits;
#endif
out T sorted;
#if INDICES
out int places;
#endif

const int EACH = TILE / 256, ROOM = TILE + TILE / 32 + 32;
#define SLOT(i) ((i) + ((i) >> 5)) // spreads an invocation's keys over the banks
shared T tileKeys[ROOM];
#if INDICES
shared int tilePlaces[ROOM];
#endif
#define KEY(i) tileKeys[SLOT(i)]

T ownKeys[EACH];
int ownPlaces[EACH];

void put(int i, T key, int place) {
    KEY(i) = key;
#if INDICES
    tilePlaces[SLOT(i)] = place;
#endif
}

// Takes this invocation's keys, from the kth, of two runs in the tile.
void merge(int k, ivec4 r) {
    k = min(k, r.y + r.w);
    int taken;
    SPLIT(taken, k, KEY, r.x, r.y, r.z, r.w)
    int a = r.x + taken, b = r.z + k - taken, endA = r.x + r.y, endB = r.z + r.w;
    T keyA = KEY(a), keyB = KEY(b);
    for (int i = 0; i < EACH; i++) {
        bool takeB = b < endB && (a >= endA || BEFORE(keyB, keyA));
        int from = takeB ? b : a;
        ownKeys[i] = takeB ? keyB : keyA;
#if INDICES
        ownPlaces[i] = tilePlaces[SLOT(from)];
#endif
        from++;
        T next = KEY(from);
        a = takeB ? a : from;
        b = takeB ? from : b;
        keyA = takeB ? keyA : next;
        keyB = takeB ? next : keyB;
    }
}

void main() {
    int t = int(gl_LocalInvocationIndex), across = blocks(width, TILE);
    int y = txl_group() / across, tile = txl_group() - y * across, start = tile * TILE, count = min(TILE, width - start);
#if MERGE
    ivec4 r = runsAround(start, run, width);
    int k = start - r.x, from = at(splits, tile, y), to = k + count == r.y + r.w ? r.y : at(splits, tile + 1, y);
    int a = r.x + from, countA = to - from, b = r.z + k - from;
    int quadsA = ((a & 3) + countA + 3) >> 2, quads = quadsA + (((b & 3) + count - countA + 3) >> 2);
    for (int n = 0; n <= EACH / 4; n++) {
        int i = t + 256 * n, q = i < quadsA ? (a >> 2) + i : (b >> 2) + i - quadsA;
        if (i < quads) {
            V v = quad(keys, q, y);
            ivec4 p = ivec4(0);
#if INDICES
            p = quad(indices, q, y);
#endif
            put(4 * i, v.x, p.x); put(4 * i + 1, v.y, p.y); put(4 * i + 2, v.z, p.z); put(4 * i + 3, v.w, p.w);
        }
    }
    barrier();
    merge(EACH * t, ivec4(a & 3, countA, 4 * quadsA + (b & 3), count - countA));
#else
    for (int i = 0; i < EACH; i += 4) {
        V v = quad(keys, (start + min(EACH * t + i, count - 1)) >> 2, y);
        ownKeys[i] = v.x; ownKeys[i + 1] = v.y; ownKeys[i + 2] = v.z; ownKeys[i + 3] = v.w;
    }
    for (int i = 0; i < EACH; i++) ownPlaces[i] = start + EACH * t + i;
    for (int turn = 0; turn < EACH; turn++) {
        for (int i = 0; i < EACH - 1; i++) {
            if (((i ^ turn) & 1) == 0) {
                T low = ownKeys[i], high = ownKeys[i + 1];
                int lowPlace = ownPlaces[i], highPlace = ownPlaces[i + 1];
                bool exchange = EACH * t + i + 1 < count && BEFORE(high, low);
                ownKeys[i] = exchange ? high : low;
                ownKeys[i + 1] = exchange ? low : high;
                ownPlaces[i] = exchange ? highPlace : lowPlace;
                ownPlaces[i + 1] = exchange ? lowPlace : highPlace;
            }
        }
    }
    for (int run = EACH; run < count; run *= 2) {
        for (int i = 0; i < EACH; i++) put(EACH * t + i, ownKeys[i], ownPlaces[i]);
        barrier();
        ivec4 r = runsAround(EACH * t, run, count);
        merge(EACH * t - r.x, r);
        barrier();
    }
#endif
    for (int i = 0; i < EACH; i += 4) {
        if (EACH * t + i >= count) break;
        int q = (start >> 2) + (EACH * t + i) / 4;
        store(sorted, q, y, V(ownKeys[i], ownKeys[i + 1], ownKeys[i + 2], ownKeys[i + 3]));
#if INDICES
        store(places, q, y, ivec4(ownPlaces[i], ownPlaces[i + 1], ownPlaces[i + 2], ownPlaces[i + 3]));
#endif
    }
}
