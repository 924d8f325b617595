// As pair_gather.glsl and all the steps of pair_step.glsl; it stores only the rotations. A team has a pair in shared memory, and
// each member two rows and two columns of it.
BLOCK(whole)
#include "pairs.glsl"

const int TEAM = STRIP * STRIP, TEAMS = 256 / TEAM, PITCH = PAIR + 1;
shared T squares[TEAMS * PAIR * PITCH], turns[TEAMS * PAIR * PITCH];
shared T2 rotations[TEAMS * STRIP];

void main() {
    int t = int(gl_LocalInvocationIndex), slot = t / TEAM, member = t % TEAM, start = slot * PAIR * PITCH;
    int line = txl_group() * TEAMS + slot, place = min(line, batch - 1), matrix = place / (strips / 2), pair = place - matrix * (strips / 2);
    int row = member / (PAIR / 4), q = member % (PAIR / 4), own = start + row * PITCH + 4 * q;
    V v = QUAD_OF(whole, matrix, rowOfPair(pair, row), rowOfPair(pair, 4 * q) >> 2);
    [[unroll]] for (int i = 0; i < 4; i++) {
        squares[own + i] = v[i];
        turns[own + i] = unitAt(row, q)[i];
    }
    barrier();
    for (int step = 0; step < PAIR - 1; step++) {
        if (t < TEAMS * STRIP) {
            ivec2 both = players(PAIR, step, t % STRIP), lines = (t / STRIP * PAIR + both) * PITCH;
            rotations[t] = rotation(squares[lines.x + both.x], squares[lines.x + both.y], squares[lines.y + both.y]);
        }
        barrier();
        ivec2 lines = start + players(PAIR, step, member / STRIP) * PITCH, columns = players(PAIR, step, member % STRIP);
        ivec4 p = lines.xxyy + columns.xyxy;
        T2 down = rotations[slot * STRIP + member / STRIP], across = rotations[slot * STRIP + member % STRIP];
        V s = V(squares[p.x], squares[p.y], squares[p.z], squares[p.w]), z = V(turns[p.x], turns[p.y], turns[p.z], turns[p.w]);
        V mixed = across.y * V(-1, 1, -1, 1);
        s = down.x * s + down.y * V(-s.zw, s.xy);
        s = across.x * s + mixed * s.yxwz;
        z = across.x * z + mixed * z.yxwz;
        [[unroll]] for (int i = 0; i < 4; i++) {
            squares[p[i]] = s[i];
            turns[p[i]] = z[i];
        }
        barrier();
    }
    if (line < batch) STORE(place, row, q, FOUR(turns, own, V));
}
