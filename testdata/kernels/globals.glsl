// Globals start afresh for each cell, and a name that hides another gets one of its own.
struct { int hits; vec2 trail[2]; } state;
float open[];
float twice = 2.0 * float(cellIndex), never;
uniform float step = 0.5, input = 2.0;

layout(wrap) inout float u;

float min(float a, float b, float c) { return min(a, min(b, c)); }

void main() {
    open[2] = twice;
    state.trail[state.hits++].x = open[2];
    float twice = twice + step;
    {
        struct Pair { float twice, sample; };
        Pair u = Pair(twice, input);
        state.trail[1] = vec2(u.twice, u.sample);
    }
    u = min(state.trail[0].x, state.trail[1].y, lerpAt(u, vec2(cell) + 0.5) + at(u, size(u) - 1));
}
