// A polynomial, whose constants a float cannot hold.
in double x;
out double y;

void main() {
    y = (0.1lf * x + 0.3lf) * x - near(x, 1, 1) * 0.7lf;
}
