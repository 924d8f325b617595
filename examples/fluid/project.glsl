// Takes the pressure's gradient from the velocity, which leaves a flow that does not compress.
layout(clamp) in float pressure;
inout vec2 velocity;

void main() {
    velocity -= vec2(near(pressure, 1, 0), near(pressure, 0, 1)) - pressure;
}
