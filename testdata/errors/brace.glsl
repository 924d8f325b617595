in float a; out float b;
void f() {
    b = (float)cellIndex; // error: convert with float(...)
    if (a > 0.0) {
}
void main() { f(); } // error: is a } missing before main?
