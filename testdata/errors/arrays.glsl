out float b;
uniform int n;
uniform float u = float(n); // error: the initial value of uniform u must be a constant
float open[];
void main() {
    float t[n]; // error: an array's length must be a constant
    float pair[2] = float[](1.0, 2.0, 3.0); // error: the initial value must be float[2], not float[3]
    b = pair[2]; // error: index 2 is outside float[2]
    b = pair[b]; // error: an index must be int or uint, not float
    b = open[n]; // error: open declares no length, so its indices must be constants
    b = b[0]; // error: b is this cell's value, and has no index; read another cell with near or at
    vec2 p = {1, 2, 3}; // error: vec2 takes 2 values, not 3
    int grid[2][2]; // error: an array of arrays needs GLSL 4.30
    const int missing; // error: the constant missing needs a value
}
