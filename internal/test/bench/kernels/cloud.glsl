in vec2 position;
layout(add, wrap) out float mass;

void main() {
    ivec2 p = ivec2(position);
    vec2 t = position - vec2(p);
    addAt(mass, p, (1.0 - t.x) * (1.0 - t.y));
    addAt(mass, p + ivec2(1, 0), t.x * (1.0 - t.y));
    addAt(mass, p + ivec2(0, 1), (1.0 - t.x) * t.y);
    addAt(mass, p + ivec2(1, 1), t.x * t.y);
}
