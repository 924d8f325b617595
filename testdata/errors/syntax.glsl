in float a; out float b;
float x = 1.0 // error: expected ; before float
float y;
b = 1.0; // error: statements belong in a function
struct S { int n; } // error: expected ; before void
void main() {
    b = (1.0; // error: expected ) before ;
    b = 1.0 +* 2.0; // error: expected a value before *
    for (int i = 0, i < 3; i++) { b += 1.0; } // error: expected ; before <
    float int = 2; // error: expected a name, not int
    b = 1.0; else b = 2.0; // error: this else follows no if
    if (a > 0.0) { b = a.; } else { b = a } // error: expected the name of a field // error: expected ; before }
}
