in float a; in vec2 v; inout float grid;
uniform float k;
void set(out float x) { x = 1.0; }
void main() {
    (a) = 1.0; // error: a is declared in, not inout, and cannot be assigned
    set(a); // error: a is declared in, not inout, and cannot be passed to set, which writes to it
    modf(grid, (v).yx[0]); // error: v is declared in, not inout, and cannot be passed to modf
    at(grid, 0, 0) += 1.0; // error: at only reads, and cannot be assigned; a kernel writes its own cell, as in grid = value
    near(v, 1, 0).x++; // error: near only reads
    --(cell).x; // error: cell is a built-in and cannot be assigned
    k = 2.0; // error: k is a uniform and cannot be assigned
    trace(grid) = 2.0; // error: this is no variable
    size(grid).x = 1; // error: size only reads
    vec2 p; p.xx = v; // error: xx names a component twice
}
