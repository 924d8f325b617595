// As all the steps of fold.glsl and reflect.glsl, for up to WIDTH columns. The team holds them, and moves them left, as in eliminate_tuned.glsl.
BLOCK(source)
#include "reflection.glsl"

const int TEAMS = 256 / TEAM, SQUADS = TEAM / 16;
shared T sums[WIDTH * 16 * 17], squadSums[WIDTH * 16], heads[TEAMS * WIDTH], shares[TEAMS * WIDTH], diagonals[TEAMS * WIDTH], leads[TEAMS], scales[TEAMS];
T own[ROWS * WIDTH];

// Works out the reflection of the first column, and what share of its vector each other column loses.
void agree(int t, int column) {
    int team = t / TEAM, member = t % TEAM, seat = team * WIDTH;
    [[unroll]] for (int j = 0; j < WIDTH; j++) {
        T sum = member > column ? own[0] * own[j] : T(0);
        [[unroll]] for (int i = 1; i < ROWS; i++) sum += own[i * WIDTH] * own[i * WIDTH + j];
        sums[j * 16 * 17 + t + (t >> 4)] = sum;
    }
    if (member == column) {
        [[unroll]] for (int j = 0; j < WIDTH; j++) heads[seat + j] = own[j];
    }
    barrier();
    if (t < 16 * WIDTH) {
        T sum = T(0);
        UNROLLED for (int i = 0; i < 16; i++) sum += sums[17 * t + i];
        squadSums[(t & 15) * WIDTH + (t >> 4)] = sum;
    }
    barrier();
    if (member < WIDTH) {
        T tail = T(0), sum = T(0);
        UNROLLED for (int i = 0; i < SQUADS; i++) {
            tail += squadSums[(team * SQUADS + i) * WIDTH];
            sum += squadSums[(team * SQUADS + i) * WIDTH + member];
        }
        Reflection r = reflectionOf(heads[seat], tail);
        shares[seat + member] = r.scale != T(0) && member < WIDTH - column ? over(r.lead * heads[seat + member] + sum, r.halfSquare) : T(0);
        if (member == 0) {
            diagonals[seat + column] = r.diagonal;
            leads[team] = r.lead;
            scales[team] = r.scale;
        }
    }
    barrier();
}

void main() {
    int t = int(gl_LocalInvocationIndex), team = t / TEAM, member = t % TEAM, seat = team * WIDTH, spare = rows - 1;
    int line = txl_group() * TEAMS + team, matrix = min(line, batch - 1);
    [[unroll]] for (int i = 0; i < ROWS; i++) {
        [[unroll]] for (int q = 0; q < WIDTH / 4; q++) {
            V v = QUAD_OF(source, matrix, min(member + TEAM * i, spare - 1), min(q, quads - 1));
            [[unroll]] for (int j = 0; j < 4; j++) own[i * WIDTH + 4 * q + j] = member + TEAM * i < spare ? v[j] : T(0);
        }
    }
    for (int column = 0; column < WIDTH; column++) {
        bool works = column < 4 * quads;
        if (works) agree(t, column);
        T lead = leads[team], scale = scales[team], others[WIDTH];
        [[unroll]] for (int j = 1; j < WIDTH; j++) others[j] = shares[seat + j];
        [[unroll]] for (int j = 1; j < WIDTH; j++) others[j] = works ? others[j] : T(0);
        Divisor by = divisor(scale);
        [[unroll]] for (int i = 0; i < ROWS; i++) {
            bool above = i == 0 && member < column;
            T u = above ? T(0) : i == 0 && member == column ? lead : own[i * WIDTH], element = over(u, by);
            T last = above ? own[0] : scale == T(0) ? T(0) : element;
            [[unroll]] for (int j = 1; j < WIDTH; j++) own[i * WIDTH + j - 1] = own[i * WIDTH + j] - u * others[j];
            own[i * WIDTH + WIDTH - 1] = last;
        }
    }
    if (line >= batch) return;
    [[unroll]] for (int i = 0; i < ROWS; i++) {
        [[unroll]] for (int q = 0; q < WIDTH / 4; q++) {
            if (member + TEAM * i < spare && q < quads) STORE(matrix, member + TEAM * i, q, FOUR(own, i * WIDTH + 4 * q, V));
        }
    }
    if (member < quads) STORE(matrix, spare, member, FOUR(diagonals, seat + 4 * member, V));
}
