// A group orders a tile of keys by their digit, in shared memory, and writes each digit's run to its
// place. Equal digits keep their order. Teams of 16 invocations each take 256 keys, 16 in a round.
#include "radix_digit.glsl"
#if INDICES && !FIRST
in int indices;
#endif
layout(zero) in int ends; // the running sums of radix_count's rows
out uint sorted;
#if INDICES
out int places;
#endif

shared uint tile[TILE]; // first a tally for each team and digit, then the keys, then their indices
shared ivec2 totals[256], teamTotals[16];
shared int moves[256]; // from a digit's place in the tile to that in the result

uint own[16];
int tally[16], rank[16];

// Ranks each key among its team's with the same digit. A tally has the count of the earlier rounds
// in its high half, and a bit for each member that holds the digit in this round in its low half.
void rankInTeams(int member) {
    for (int i = 0; i < 16; i++) {
        atomicAdd(tile[tally[i]], 1u << member);
        barrier();
        uint word = tile[tally[i]], holders = word & 0xffffu;
        barrier();
        rank[i] = int(word >> 16) + bitCount(holders & (1u << member) - 1u);
        if (holders >> member == 1u) atomicAdd(tile[tally[i]], (uint(bitCount(holders)) << 16) - holders);
    }
}

// Makes the tallies of digit d the places in the tile where the teams' keys start. From how many keys of the whole row have
// that digit, it returns how much later they start there than in the tile.
int findStarts(int d, int inRow) {
    int before[16];
    ivec2 total = ivec2(0, inRow), start = ivec2(0);
    for (int team = 0; team < 16; team++) {
        before[team] = total.x;
        total.x += int(tile[256 * team + d] >> 16);
    }
    totals[d] = total;
    barrier();
    for (int i = 0; i < 15; i++) start += i < (d & 15) ? totals[(d & ~15) + i] : ivec2(0);
    if ((d & 15) == 15) teamTotals[d >> 4] = start + total;
    barrier();
    for (int i = 0; i < 15; i++) start += i < d >> 4 ? teamTotals[i] : ivec2(0);
    for (int team = 0; team < 16; team++) tile[256 * team + d] = uint(start.x + before[team]);
    return start.y - start.x;
}

void main() {
    row = txl_group() / blocks(width, TILE);
    int t = int(gl_LocalInvocationIndex), across = txl_group() - row * blocks(width, TILE);
    int first = across * TILE + (t >> 4 << 8) + (t & 15), count = width - across * TILE;
    int earlier = at(ends, across - 1, 256 * row + t), inRow = at(ends, size(ends).x - 1, 256 * row + t);
    for (int i = 0; i < 16; i++) own[i] = key(min(first + 16 * i, width - 1));
    for (int i = 0; i < 16; i++) tile[t + 256 * i] = 0u;
    for (int i = 0; i < 16; i++) tally[i] = (t >> 4 << 8) + (first + 16 * i < width ? digit(own[i]) : 255);
    barrier();
    rankInTeams(t & 15);
    barrier();
    moves[t] = row * width + earlier + findStarts(t, inRow);
    barrier();
    for (int i = 0; i < 16; i++) rank[i] += int(tile[tally[i]]);
    barrier();
    for (int i = 0; i < 16; i++) tile[rank[i]] = own[i];
    barrier();
    int to[16];
    for (int i = 0; i < 16; i++) {
        uint bits = tile[t + 256 * i];
        to[i] = t + 256 * i + moves[digit(bits)];
        if (t + 256 * i < count) store(sorted, place(to[i]), bits);
    }
#if INDICES
    barrier();
#if FIRST
    for (int i = 0; i < 16; i++) tile[rank[i]] = uint(first + 16 * i);
#else
    for (int i = 0; i < 16; i++) tile[rank[i]] = uint(at(indices, place(row * width + min(first + 16 * i, width - 1))));
#endif
    barrier();
    for (int i = 0; i < 16; i++) if (t + 256 * i < count) store(places, place(to[i]), int(tile[t + 256 * i]));
#endif
}
