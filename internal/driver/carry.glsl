// Moves a box of texels between a texture and a buffer. Go defines FORMAT, TEXEL, ZEROS and UPLOAD.
layout(local_size_x = 1024) in;
layout(FORMAT, binding = 7) restrict uniform uimage2D image;
layout(std430, binding = 7) restrict buffer Staging { TEXEL texels[]; };
uniform ivec4 box; // x, y, width, height
uniform int first; // the box's first texel in the buffer

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < uint(box.z * box.w); i += gl_NumWorkGroups.x * 1024u) {
        ivec2 position = box.xy + ivec2(i % uint(box.z), i / uint(box.z));
#if UPLOAD
        imageStore(image, position, uvec4(texels[first + int(i)] ZEROS));
#else
        texels[first + int(i)] = TEXEL(imageLoad(image, position));
#endif
    }
}
