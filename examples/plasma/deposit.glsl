// Shares each electron between the two cells around it. The density's mean is 1.
in vec2 particle;
layout(add, wrap) out float density;

void main() {
    float left = floor(particle.x), share = particle.x - left, charge = float(size(density).x) / size(particle).x;
    addAt(density, int(left), charge * (1.0 - share));
    addAt(density, int(left) + 1, charge * share);
}
