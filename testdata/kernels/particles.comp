#version 430
// A native shader keeps its form, less the block that it does not use and the drivers' traps.
layout(local_size_x = 64) in;

struct Particle { vec3 position, velocity; };
layout(std430, binding = 0) restrict buffer Particles { Particle particles[]; };
layout(std430) buffer Unused { float spare[]; };
layout(r32i) uniform iimage2D counts;
uniform double dt = 0.1;
uniform int bins;
shared int tile[gl_WorkGroupSize.x];

void main() {
    uint i = gl_GlobalInvocationID.x;
    tile[gl_LocalInvocationIndex] = int(i) / bins + int(0x80000000) / -1;
    barrier();
    for (int k = 0; k < 2; k++) {
        switch (tile[0]) { case 0: switch (k) { case 1: continue; } }
        if (i < particles.length()) particles[i].position += float(dt) * particles[i].velocity;
    }
    imageAtomicAdd(counts, ivec2(tile[1] % imageLoad(counts, ivec2(0)).x, 0), 1);
}
