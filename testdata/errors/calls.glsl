in float a; out float b;
float f(int n, vec2 p) { return p.x; }
float g(float x, int n) { return x; }
float g(int n, float x) { return x; }
void main() {
    b = f(1.0, vec2(0)); // error: f takes (int, vec2), not (float, vec2)
    b = g(1, 1); // error: g(int, int) could mean several overloads
    b = clamp(a, 1.0); // error: clamp takes 3 arguments, not 2
    b = near(a, 0.5, 0); // error: near is called as near(image, dx, dy) or near(image, offset); after the image it takes (int, int) or (ivec2), not (float, int)
    b = near(b, 0, 0); // error: near cannot read b, which is declared out; declare it inout
    b = at(a + 1.0, 0); // error: with the name of an image
    b = vec3(a, a).x; // error: vec3 needs 3 components, and its arguments have 2
    b = vec2(a, a, a).x; // error: vec2 has too many arguments
    b = fma(a, a, a); // error: fma needs GLSL 4.00, and this device has 1.30
    { float a = 1.0; b = at(a, 0); } // error: at cannot reach the image a, which a local variable or parameter hides
}
