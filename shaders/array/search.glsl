// Counts the keys that sort before the first fused part. Where the second is set, equal keys count too.
#include "order.glsl"
uniform int firstStride; // the greatest power of two that is at most the number of keys
in T keys;
layout(quads) out int count;

int advanced(int from, int stride, T target, uint inclusive) {
    T key = at(keys, from + stride - 1, 0);
    return stride <= size(keys).x - from && (inclusive != 0u ? !less(target, key) : less(key, target)) ? from + stride : from;
}

void main() {
    Q t = loadAll(cell.x >> 2, cell.y, 0);
    for (int stride = firstStride; stride > 0; stride >>= 1) {
        count = ivec4(advanced(count.x, stride, t.p0.x, t.p1.x), advanced(count.y, stride, t.p0.y, t.p1.y),
            advanced(count.z, stride, t.p0.z, t.p1.z), advanced(count.w, stride, t.p0.w, t.p1.w));
    }
}
