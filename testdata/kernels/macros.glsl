// The preprocessor works as C's does.
#include <integer.glsl>

const float s = 3.0;
#define s (s * 2.0)
#define SQUARE(x) ((x) * (x))
#define NEGATE(p, q) - p##q
#define SIDES(image) (near(image, -1, 0) + near(image, 1, 0))

layout(mirror, unorm) in float photo;
out vec3 result;

void main() {
#if (1 ? 2 : 0) && !defined(ABSENT)
    result = vec3(SQUARE(s), NEGATE(, -photo), SIDES(photo)) * float(intRem(cell.x - 5, 3));
#else
#error not this branch
#endif
}
