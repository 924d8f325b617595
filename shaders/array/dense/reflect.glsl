// One Householder reflection of a panel, given the sums of fold.glsl below the diagonal. The column becomes the reflection's vector,
// whose square is 2, or 0 for none. The element of R that its first replaces goes to a spare last row.
BLOCK(panel)
BLOCK(sums)
uniform int column;
#include "reflection.glsl"

V computed(int matrix, int row, int q) {
    V own = QUAD_OF(panel, matrix, row, q);
    if (row < column || q < column >> 2) return own;
    Reflection r = reflectionOf(CELL_OF(panel, matrix, column, column), CELL_OF(sums, matrix, 0, column));
    if (row == rows - 1) return withColumn(own, column, q, r.diagonal);
    if (r.scale == T(0)) return withColumn(own, column, q, T(0));
    T u = row == column ? r.lead : CELL_OF(panel, matrix, row, column);
    V shares = over(r.lead * QUAD_OF(panel, matrix, column, q) + QUAD_OF(sums, matrix, 0, q), r.halfSquare);
    return before(column + 1, q, withColumn(own, column, q, over(u, r.scale)), own - u * shares);
}
#include "each.glsl"
