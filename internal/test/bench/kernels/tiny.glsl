inout int count;

void main() { count++; }
