// As scan.glsl with blocks of 4096, one for each group. No group waits for another.
#if CARRIES
layout(zero) in T carries;
#endif
out T result;
shared T before[1024 + 32]; // each quad's sum of those before it in its run of 32; padded to spread over the banks
shared T runs[32];

void main() {
    int t = int(gl_LocalInvocationIndex), across = blocks(size(result).x, 4096), y = txl_group() / across, g = txl_group() - y * across;
    int start = g * 1024 + t, last = blocks(size(result).x, 4) - 1;
    V own[4];
    for (int i = 0; i < 4; i++) own[i] = load(min(start + 256 * i, last), y);
    T carry = T(0);
#if CARRIES
    carry = at(carries, g - 1, y);
#endif
    for (int i = 0; i < 4; i++) {
        own[i].y += own[i].x;
        own[i].z += own[i].y;
        own[i].w += own[i].z;
        before[t + (t >> 5) + 264 * i] = own[i].w;
    }
    barrier();
    if (t < 32) {
        T sum = T(0);
        for (int i = 0; i < 32; i++) {
            T next = before[33 * t + i];
            before[33 * t + i] = sum;
            sum += next;
        }
        runs[t] = sum;
    }
    barrier();
    if (t == 0) {
        T sum = T(0);
        for (int i = 0; i < 32; i++) {
            T next = runs[i];
            runs[i] = sum;
            sum += next;
        }
    }
    barrier();
    for (int i = 0; i < 4; i++) {
        PRECISE V sums = carry + ((runs[(t >> 5) + 8 * i] + before[t + (t >> 5) + 264 * i]) + own[i]);
        store(result, start + 256 * i, y, sums);
    }
}
