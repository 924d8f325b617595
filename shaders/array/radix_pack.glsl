// Makes an array of what a radix sort's last pass has left.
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
    sorted = uintBitsToFloat(at(keys, place(cellIndex)));
#else
    sorted = T(at(keys, place(cellIndex)));
#endif
#if INDICES
    places = at(indices, place(cellIndex));
#endif
}
