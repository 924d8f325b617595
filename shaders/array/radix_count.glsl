// A group counts each digit in four tiles of keys. The counts have a row for each digit and each row of keys.
#include "radix_digit.glsl"
out int counts;
shared uint seen[4 * 256];

void main() {
    row = txl_group() / blocks(width, 4 * TILE);
    int t = int(gl_LocalInvocationIndex), across = txl_group() - row * blocks(width, 4 * TILE);
    for (int tile = 0; tile < 4; tile++) seen[256 * tile + t] = 0u;
    barrier();
    for (int tile = 0; tile < 4; tile++) {
        int start = (4 * across + tile) * TILE + t;
        uint own[16];
        for (int i = 0; i < 16; i++) own[i] = key(min(start + 256 * i, width - 1));
        for (int i = 0; i < 16; i++) if (start + 256 * i < width) atomicAdd(seen[256 * tile + digit(own[i])], 1u);
    }
    barrier();
    store(counts, across, 256 * row + t, ivec4(seen[t], seen[256 + t], seen[512 + t], seen[768 + t]));
}
