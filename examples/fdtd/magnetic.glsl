// Faraday's law on Yee's grid, where E lies on the cells' edges and H on their faces. Light moves a cell in
// a unit of time. E is zero on the three far walls, which lie just outside the volume.
#include <difference.glsl>

layout(volume, zero) in vec3 E;
layout(volume) inout vec3 H;
uniform float dt;

void main() { H -= dt * forwardCurl(E); }
