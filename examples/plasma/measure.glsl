// Keeps the energy of the field, a cell for each step.
in float force;
layout(add) inout float energy;

void main() { addAt(energy, iteration, 0.5 * force * force); }
