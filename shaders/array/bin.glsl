// The bin of an element, or any other number if it has none. Without EDGES, the element is its bin.
#if EDGES
uniform int bins, inclusiveFrom; // an edge from that one on is passed only by greater elements
uniform float low, scale;        // which find the nearest edge
uniform float margin;            // the most by which they miss
in T edges;

int binOf(T x) {
    float place = clamp((float(x) - low) * scale, -1.0, float(bins + 1));
#if FLOATING
    if (isnan(x)) return -1;
#endif
    if (abs(place - round(place)) > margin) return int(floor(place));
    int nearest = clamp(int(round(place)), 0, bins);
    T edge = at(edges, nearest, 0);
    return x > edge || x == edge && nearest < inclusiveFrom ? nearest : nearest - 1;
}
#else
int binOf(T x) { return int(x); }
#endif
