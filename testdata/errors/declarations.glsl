in mat2 m; // error: an image is float, int, uint, double or a vector of one of them, not mat2
in float c[2]; // error: image c cannot be an array
in double d; // error: double needs doubles, which this device lacks
uniform sampler2D s; // error: an image is declared like: in vec4 name;
uniform float w[0]; // error: an array's length must be at least 1, not 0
layout(warp) in float e; // error: did you mean "wrap"?
layout(wrap, zero) in float f; // error: an image has one border rule on an axis, not both wrap and zero
layout(unorm) in uint g; // error: declare it float
layout(quads) out float h; // error: unknown layout qualifier quads
layout(wrap) uniform float k; // error: layout qualifiers belong to an in, out or inout image
