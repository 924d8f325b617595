// Counts the keys that sort before the expression's value. From cell inclusiveFrom, equal keys count too.
#include "order.glsl"
uniform int inclusiveFrom;
in T keys;
out int count;

void main() {
    T target = ELEMENT;
    for (int high = size(keys).x; count < high;) {
        int middle = count + (high - count) / 2;
        T key = at(keys, middle, 0);
        if (cell.x >= inclusiveFrom ? !less(target, key) : less(key, target)) count = middle + 1; else high = middle;
    }
}
