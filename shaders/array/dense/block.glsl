// What a kernel on blocks starts with. A block is the same rectangle in each of some matrices, which lie below each other, a pitch
// apart. Its left and its width count quads. The kernel writes this one, which it also reads if it CHANGES it.
uniform int batch, rows, quads, pitch, top, left;
#if CHANGES
in T old;
#define OLD(matrix, row, q) quad(old, left + (q), (matrix) * pitch + top + (row))
#define OLD_CELL(matrix, row, column) at(old, 4 * left + (column), (matrix) * pitch + top + (row))
#endif
#if GROUPED
out T result;
#define STORE(matrix, row, q, v) store(result, left + (q), (matrix) * pitch + top + (row), v)
#else
layout(quads) out T result;
#endif

// The blocks that it only reads come next, and then its own uniforms.
#define BLOCK(a) in T a; uniform int a##Pitch, a##Top, a##Left;
#define QUAD_OF(a, matrix, row, q) quad(a, a##Left + (q), (matrix) * a##Pitch + a##Top + (row))
#define CELL_OF(a, matrix, row, column) at(a, 4 * a##Left + (column), (matrix) * a##Pitch + a##Top + (row))

// Four elements of an array, as a vector.
#define FOUR(a, i, Vector) Vector(a[i], a[(i) + 1], a[(i) + 2], a[(i) + 3])

// 1 in the lane of a quad that has some column, if any has, and 0 in the others.
V unitAt(int column, int q) { return V(equal(ivec4(column - 4 * q), ivec4(0, 1, 2, 3))); }

T laneOf(V v, int column) { return (column & 2) == 0 ? (column & 1) == 0 ? v.x : v.y : (column & 1) == 0 ? v.z : v.w; }

// The lanes of a quad that lie before some column from a, and the others from b.
V before(int column, int q, V a, V b) {
    int n = column - 4 * q;
    return V(n > 0 ? a.x : b.x, n > 1 ? a.y : b.y, n > 2 ? a.z : b.z, n > 3 ? a.w : b.w);
}

V withColumn(V v, int column, int q, T value) { return before(column, q, v, before(column + 1, q, V(value), v)); }

#include "over.glsl"
