in vec2 position;
layout(add) out float mass;

void main() { addAt(mass, ivec2(position), 0.3); }
