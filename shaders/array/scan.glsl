// A prefix sum within blocks of 16, on top of the sum of the blocks before.
#if CARRIES
layout(zero) in T carries;
#endif
layout(quads) out T result;

void main() {
    T sum = T(0);
    for (int q = cell.x >> 4 << 2; q <= cell.x >> 2; q++) {
        result = load(q, cell.y);
        result.x += sum;
        result.y += result.x;
        result.z += result.y;
        sum = result.w += result.z;
    }
#if CARRIES
    result += at(carries, (cell.x >> 4) - 1, cell.y);
#endif
}
