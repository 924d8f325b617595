// Layout qualifiers that do not suit their image.
layout(wrap_z) in float a; // error: layout(volume)
layout(wrap_w) in float b; // error: did you mean
layout(wrap_x, zero_x) in float c; // error: one border rule
layout(outside) in float d; // error: needs a value
layout(add) in int e; // error: out or inout
layout(add, clamp) out int f; // error: adjust the position
in float g[3]; // error: a vector
out float flat2;
layout(volume) out float h; // error: all outputs have one size
void main() {}
