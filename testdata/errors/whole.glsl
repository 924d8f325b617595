out float a, b, c, d, e, f, g, h, i; // error: a kernel has at most 8 outputs
float promised();
float odd(int n);
float even(int n) { return odd(n - 1); }
float odd(int n) { return even(n - 1); } // error: this call of even is recursive
void main() {
    a = even(3);
    b = promised(); // error: promised is declared but never defined
}
