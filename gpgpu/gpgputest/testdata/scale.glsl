inout float u;
uniform float factor;

void main() { u *= factor; }
