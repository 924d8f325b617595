// Carries the velocity and the ink along the flow, by looking back to where each came from, and adds
// the brush's stroke. Velocity is in cells a step. Its x lives on a cell's right face and its y on the
// bottom one, which lets the pressure cancel the divergence exactly.
layout(clamp) inout vec2 velocity;
layout(clamp) inout float ink;
uniform vec2 brush;         // where it is
uniform vec2 push;          // the velocity that it gives the fluid
uniform float radius;       // 0 while it is lifted
uniform float fade = 0.997; // the part of the ink that lasts a step

const vec2 right = vec2(0.5, 0.0), below = vec2(0.0, 0.5);

vec2 flow(vec2 p) { return vec2(lerpAt(velocity, p - right).x, lerpAt(velocity, p - below).y); }
vec2 origin(vec2 p) { return p - flow(p); }

void main() {
    vec2 p = vec2(cell);
    velocity = vec2(flow(origin(p + right)).x, flow(origin(p + below)).y);
    ink = fade * lerpAt(ink, origin(p));
    if (radius > 0.0) {
        float weight = exp(-dot(p - brush, p - brush) / (radius * radius));
        velocity = mix(velocity, push, weight);
        ink = mix(ink, 1.0, weight);
    }
    velocity *= vec2(lessThan(cell + 1, size(velocity))); // nothing passes the walls
}
