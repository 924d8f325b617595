// How much more flows out of each cell than into it.
layout(zero) in vec2 velocity;
out float divergence;

void main() {
    divergence = velocity.x - near(velocity, -1, 0).x + velocity.y - near(velocity, 0, -1).y;
}
