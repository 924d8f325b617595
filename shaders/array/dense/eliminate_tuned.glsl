// Factors a panel of up to WIDTH columns, with partial pivoting. A TEAM of invocations holds it in registers, ROWS to a member.
// Rows stay with their members, which note where each belongs. The columns move left with each turn, and the new factor
// comes in on the right, so the pivot's is always the first.
out int pivots; // for each column, the row that changed places with that of its number

const int TEAMS = 256 / TEAM, SQUADS = TEAM / 16;
shared T sizes[16 * 17], squadSizes[16], pivotRows[TEAMS * WIDTH]; // a squad of 16 takes 17 places, so that each starts in another bank
shared int places[16 * 17], squadPlaces[16], chosenRows[TEAMS * WIDTH];

T bestSize;
int bestPlace;

// Finds the greatest of some sizes, which are formulas of i and no NaN, and the first place that has it. Four chains wait less than one.
#define CHOOSE(each, count, size, place) { \
    V most = V(-2); \
    ivec4 first = ivec4(rows); \
    each for (int i = 0; i < count; i++) most[i & 3] = max(most[i & 3], size); \
    bestSize = max(max(most.x, most.y), max(most.z, most.w)); \
    each for (int i = 0; i < count; i++) { int its = place; first[i & 3] = min(first[i & 3], size == bestSize ? its : rows); } \
    bestPlace = min(min(first.x, first.y), min(first.z, first.w)); }

// Makes each member's best that of its team.
void agree(int t) {
    sizes[t + (t >> 4)] = bestSize;
    places[t + (t >> 4)] = bestPlace;
    barrier();
    int squad = 17 * (SQUADS == 1 ? t >> 4 : t), team = t / TEAM * SQUADS;
    if (SQUADS == 1 || t < 16) CHOOSE(UNROLLED, 16, sizes[squad + i], places[squad + i])
    if (SQUADS > 1) {
        if (t < 16) {
            squadSizes[t] = bestSize;
            squadPlaces[t] = bestPlace;
        }
        barrier();
        CHOOSE(UNROLLED, SQUADS, squadSizes[team + i], squadPlaces[team + i])
    }
}

void main() {
    int t = int(gl_LocalInvocationIndex), member = t % TEAM, seat = t / TEAM * WIDTH;
    int line = txl_group() * TEAMS + t / TEAM, matrix = min(line, batch - 1);
    T own[ROWS * WIDTH];
    int place[ROWS]; // -1 past the panel
    EACH_ROW for (int i = 0; i < ROWS; i++) {
        int row = member + TEAM * i;
        place[i] = row < rows ? row : -1;
        [[unroll]] for (int q = 0; q < WIDTH / 4; q++) {
            V v = OLD(matrix, min(row, rows - 1), min(q, quads - 1));
            [[unroll]] for (int j = 0; j < 4; j++) own[i * WIDTH + 4 * q + j] = v[j];
        }
    }
    for (int column = 0; column < WIDTH; column++) { // a branch costs more than the arithmetic that it would save
        T candidates[ROWS];
        EACH_ROW for (int i = 0; i < ROWS; i++) {
            T size = abs(own[i * WIDTH]);
            size = isnan(size) ? T(0) : size;
            candidates[i] = place[i] >= column ? size : T(-1);
        }
        CHOOSE(EACH_ROW, ROWS, candidates[i], place[i])
        agree(t);
        bool works = column < 4 * quads && bestSize > T(0);
        int chosen = works ? bestPlace : column, lastKept = works ? column : rows;
        EACH_ROW for (int i = 0; i < ROWS; i++) {
            if (place[i] == chosen) {
                [[unroll]] for (int j = 0; j < WIDTH; j++) pivotRows[seat + j] = own[i * WIDTH + j];
                chosenRows[seat + column] = chosen;
            }
            place[i] = place[i] == chosen ? column : place[i] == column ? chosen : place[i];
        }
        barrier();
        T others[WIDTH];
        [[unroll]] for (int j = 0; j < WIDTH; j++) others[j] = pivotRows[seat + j];
        [[unroll]] for (int j = 1; j < WIDTH; j++) others[j] = j < WIDTH - column ? others[j] : T(0);
        Divisor pivot = divisor(others[0]);
        EACH_ROW for (int i = 0; i < ROWS; i++) {
            T first = own[i * WIDTH], quotient = over(first, pivot), factor = place[i] > lastKept ? quotient : T(0);
            [[unroll]] for (int j = 1; j < WIDTH; j++) own[i * WIDTH + j - 1] = own[i * WIDTH + j] - factor * others[j];
            own[i * WIDTH + WIDTH - 1] = place[i] > lastKept ? quotient : first;
        }
    }
    if (line >= batch) return;
    EACH_ROW for (int i = 0; i < ROWS; i++) {
        [[unroll]] for (int q = 0; q < WIDTH / 4; q++) {
            if (place[i] >= 0 && q < quads) STORE(matrix, place[i], q, FOUR(own, i * WIDTH + 4 * q, V));
        }
    }
    if (member < quads) store(pivots, member, matrix, FOUR(chosenRows, seat + 4 * member, ivec4));
}
