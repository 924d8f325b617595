#include "trig.glsl"
#include "divide.glsl"

F tangent(F x) { return quotient(sine(x), cosine(x)); }
