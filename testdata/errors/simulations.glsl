// Wrong uses of volumes, border rules, scatter and functions on images.
layout(volume) in float v;
in float a;
out float b;
layout(add) out int n;
float sum(image float f) { return near(f, 1, 0); }
void main() {
    b = near(a, 1, 0, 0); // error: layout(volume)
    b = at(v, 1, 2); // error: volume
    b = v; // error: at(v, cell.x, cell.y, z)
    b = float(cell.z); // error: layout(volume)
    b = n; // error: addAt(n, position, value)
    b = at(n, 0); // error: another kernel
    minAt(n, 0, 1); // error: addAt
    addAt(b, 0, 1.0); // error: layout(add)
    atomicAdd(b, 1); // error: addAt
    b = sum(1.0); // error: image
}
