// Turns an image into colours, at the picture's size. Go has defined CELL and CHANNELS.
layout(clamp) in CELL source;
layout(unorm) in vec3 palette;
out vec3 picture;
uniform float low;
uniform float high;

void main() {
    vec2 scale = vec2(size(source)) / vec2(size(picture));
    CELL value = at(source, ivec2((vec2(cell) + 0.5) * scale));
#if CHANNELS == 2
    vec3 v = vec3(value, low);
#else
    vec3 v = vec3(value);
#endif
    if (any(isnan(v))) return;
    picture = clamp((0.5 * v - 0.5 * low) / (0.5 * high - 0.5 * low), 0.0, 1.0); // halves cannot overflow
#if CHANNELS == 1
    picture = at(palette, int(255.0 * picture.r + 0.5), 0);
#endif
}
