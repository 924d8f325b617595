// Keeps the field at one place, a cell for each step. A Hann window readies it for its spectrum.
layout(volume) in vec3 E;
inout float signal;

void main() {
    if (cell.x == iteration) signal = at(E, size(E) * 5 / 8).z * (1.0 - cos(radians(360.0) * cell.x / size(signal).x));
}
