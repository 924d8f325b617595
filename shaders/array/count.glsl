#include "bin.glsl"
in T elements;
layout(add) out int counts;

void main() { addAt(counts, binOf(elements), 1); }
