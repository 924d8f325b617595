in float a; out float b;
shared float s[4]; // error: shared is not available in a portable kernel
buffer Data { float x[]; }; // error: buffer is not available
void main() {
    discard; // error: it needs a native shader
    b = dFdx(a); // error: dFdx is not available
    b = gl_FragCoord.x; // error: gl_FragCoord is not available
    barrier(); // error: barrier is not available
    uniform float k; // error: images and uniforms are declared outside functions
}
