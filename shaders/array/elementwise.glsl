#if SINGLE
out T result;
void main() { result = loadOne().p0; }
#else
layout(quads) out T result;
void main() { result = load(cell.x >> 2, cell.y); }
#endif
