// Makes a vector of what a radix sort's last pass has left.
#include "radix.glsl"
in uint keys;
#if INDICES
in int indices;
#endif
out T sorted;
#if INDICES
out int places;
#endif

void main() {
#if FLOATING
    sorted = uintBitsToFloat(at(keys, place(cell.x)));
#else
    sorted = T(at(keys, place(cell.x)));
#endif
#if INDICES
    places = at(indices, place(cell.x));
#endif
}
