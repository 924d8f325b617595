// Notes the first step of a batch whose value is below the bound, from 1, or minus that if it is NaN.
// Go defines T, and FLOATING.
in T value;
inout int found;
out float last;
uniform T bound;

void main() {
    last = float(value);
    if (iteration == 0) found = 0;
#if FLOATING
    if (found == 0 && isnan(value)) found = -1 - iteration;
#endif
    if (found == 0 && value < bound) found = 1 + iteration;
}
