// One Jacobi step toward the pressure whose Laplacian is the divergence. A full step would leave a
// chequered error to flip for ever.
in float divergence;
layout(clamp) inout float pressure;

void main() {
    float around = near(pressure, -1, 0) + near(pressure, 1, 0) + near(pressure, 0, -1) + near(pressure, 0, 1);
    pressure = mix(pressure, (around - divergence) / 4.0, 0.9);
}
