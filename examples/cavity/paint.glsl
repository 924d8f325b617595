// Colours the speed, and smears noise along the streamlines.
#include <color.glsl>
#include <noise.glsl>

layout(clamp) in vec2 velocity;
out vec3 picture;

vec2 flow(vec2 pixel) { return lerpAt(velocity, (pixel + 0.5) * size(velocity) / size(picture) - 0.5); }

void main() {
    vec2 p = vec2(cell);
    float streaks = 0.0;
    for (int i = 0; i < 48; i++) {
        streaks += valueNoise(p / 1.5, 1u) / 48.0;
        p += normalize(flow(p) + 1e-12);
    }
    picture = viridis(sqrt(length(flow(vec2(cell))))) * (1.0 + 1.2 * streaks);
}
