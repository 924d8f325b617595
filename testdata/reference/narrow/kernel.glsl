// A store into a narrow integer wraps around.
inout ivec2 pair;
uniform ivec2 factor;

void main() {
    pair = pair.yx * factor + iteration;
}
