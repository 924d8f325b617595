// A group counts each digit in four tiles of keys. The counts of one digit in all tiles lie together.
#include "radix_digit.glsl"
out int counts;
shared uint seen[4 * 256];

void main() {
    int t = int(gl_LocalInvocationIndex);
    for (int tile = 0; tile < 4; tile++) seen[256 * tile + t] = 0u;
    barrier();
    for (int tile = 0; tile < 4; tile++) {
        int start = (4 * txl_group() + tile) * TILE + t;
        uint own[16];
        for (int i = 0; i < 16; i++) own[i] = key(min(start + 256 * i, width - 1));
        for (int i = 0; i < 16; i++) if (start + 256 * i < width) atomicAdd(seen[256 * tile + digit(own[i])], 1u);
    }
    barrier();
    store(counts, t * blocks(width, 4 * TILE) + txl_group(), 0, ivec4(seen[t], seen[256 + t], seen[512 + t], seen[768 + t]));
}
