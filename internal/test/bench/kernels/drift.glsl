inout float u;
in float v;

void main() { u += v; }
