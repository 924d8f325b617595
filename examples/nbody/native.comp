#version 430
#include "gravity.glsl"

#define TILE 128
layout(local_size_x = TILE) in;

struct Body {
    vec3 position;
    float mass;
    vec3 velocity;
};

layout(std430, binding = 0) readonly buffer Before { Body before[]; };
layout(std430, binding = 1) writeonly buffer After { Body after[]; };
uniform float dt;

// A group fetches each body once, for all its invocations.
shared vec4 tile[TILE];

void main() {
    uint count = uint(before.length()), i = gl_GlobalInvocationID.x;
    Body body = before[min(i, count - 1)]; // an invocation with no body must still reach the barriers

    vec3 acceleration = vec3(0);
    for (uint first = 0; first < count; first += TILE) {
        uint j = first + gl_LocalInvocationID.x;
        tile[gl_LocalInvocationID.x] = j < count ? vec4(before[j].position, before[j].mass) : vec4(0);
        barrier();
        for (uint k = 0; k < TILE; k++) acceleration += pull(body.position, tile[k]);
        barrier();
    }
    body.velocity += dt * acceleration;
    body.position += dt * body.velocity;
    if (i < count) after[i] = body;
}
