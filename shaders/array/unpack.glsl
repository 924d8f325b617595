// Spreads an image's channels along its rows.
in SOURCE a;
out T result;

void main() {
#if CHANNELS == 1
    result = a;
#else
    result = at(a, cell.x / CHANNELS, cell.y)[cell.x % CHANNELS];
#endif
}
