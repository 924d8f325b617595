// The corners of the viewport, as a strip of two triangles.
void main() { gl_Position = vec4((gl_VertexID & 1) * 2 - 1, (gl_VertexID & 2) - 1, 0, 1); }
