// Subgroups of 32 with GL_KHR_shader_subgroup_shuffle_relative, for a driver that has none. The shader
// must run twice over a zeroed buffer: the first run records what each invocation passes at each call
// site, and in the second its neighbours find that. Go defines SITES.
layout(std430, binding = 1) buffer model_Record { uvec4 model_passed[]; };

// What a shuffle gives where the extension leaves it undefined.
const uvec4 model_junk = uvec4(0x4B4B4B4Bu);

// The extension does not say which invocations form a subgroup, so these are not the likely ones.
uint model_index() { return 255u - (gl_LocalInvocationID.x * 16u + gl_LocalInvocationID.y); }

uvec4 model_shuffle(int site, int direction, uvec4 value, uint delta) {
    int group = int((gl_WorkGroupID.z * gl_NumWorkGroups.y + gl_WorkGroupID.y) * gl_NumWorkGroups.x + gl_WorkGroupID.x);
    int own = group * 256 + int(model_index()), other = own + direction * int(delta);
    model_passed[own * SITES + site] = value ^ model_junk;
    return other >> 5 == own >> 5 ? model_passed[other * SITES + site] ^ model_junk : model_junk;
}
ivec4 model_shuffle(int site, int direction, ivec4 value, uint delta) {
    return ivec4(model_shuffle(site, direction, uvec4(value), delta));
}
vec4 model_shuffle(int site, int direction, vec4 value, uint delta) {
    return uintBitsToFloat(model_shuffle(site, direction, floatBitsToUint(value), delta));
}
