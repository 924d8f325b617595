// Each invocation turns a block of 4 × 4, and a group one of 64 × 64.
in T a;
out T result;

void main() {
    int t = int(gl_LocalInvocationIndex), across = blocks(size(a).x, 64), down = txl_group() / across;
    int q = (txl_group() - down * across) * 16 + (t & 3) + (t >> 3 & 12), y = down * 64 + 4 * ((t >> 2 & 7) + (t >> 4 & 8));
    if (q >= blocks(size(a).x, 4) || y >= size(a).y) return;
    int last = size(a).y - 1;
    V r0 = quad(a, q, y), r1 = quad(a, q, min(y + 1, last)), r2 = quad(a, q, min(y + 2, last)), r3 = quad(a, q, min(y + 3, last));
    store(result, y >> 2, 4 * q, V(r0.x, r1.x, r2.x, r3.x));
    store(result, y >> 2, 4 * q + 1, V(r0.y, r1.y, r2.y, r3.y));
    store(result, y >> 2, 4 * q + 2, V(r0.z, r1.z, r2.z, r3.z));
    store(result, y >> 2, 4 * q + 3, V(r0.w, r1.w, r2.w, r3.w));
}
