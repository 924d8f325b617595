// A fused expression defines ELEMENT, its value at this cell, and load(q, y), its four values from 4q.
out T result;

void main() { result = ELEMENT; }
