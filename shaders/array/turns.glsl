#include "trig.glsl"

// The sine of m nths of a turn plus some quarters, where part is 1 / n. Whole quarters are taken off exactly.
F sineOfTurns(F part, int m, int n, int more) {
    int quarters = int(F(m) * part * K(4.0) + K(0.5));
    return nearSine(F(4 * m - quarters * n) * part * K(1.57079632679489661923), quarters + more);
}
