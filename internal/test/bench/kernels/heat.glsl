// Go defines WRAP and WIDE.
#include <difference.glsl>

#if WRAP
layout(wrap)
#endif
#if WIDE
inout double u;
#else
inout float u;
#endif
uniform float rate = 0.2;

void main() { u += rate * laplace(u); }
