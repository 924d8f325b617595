in vec2 v; out float b;
void main() {
    int n = 1.5; // error: the initial value must be int, not float; convert it with int(...)
    b = v; // error: a value for b must be float, not vec2
    b = b % 2.0; // error: % cannot take float and float; use mod for floats
    n *= 0.5; // error: *= with float gives float, which cannot be assigned to int
    if (n = 1) b = 0.0; // error: a condition must be bool, not int; did you mean ==?
    if (v < v) b = 0.0; // error: compare vectors with lessThan
    b = v.z; // error: vec2 has no component "z"
    b = n > 0 ? v : b; // error: the two sides of ?: must have one type, not vec2 and float
    b = (mat3(1) * v).x; // error: * cannot take mat3 and vec2
    b = float(!n); // error: ! needs a bool, not int
}
