// Marches a ray from each pixel through the box, in which the field glows by its strength.
#include <color.glsl>

layout(volume, zero) in vec3 E;
out vec3 picture;
uniform float peak;

const int samples = 96;

void main() {
    vec3 sides = vec3(size(E)), ahead = normalize(vec3(0.55, 1.0, -0.55)), right = normalize(cross(ahead, vec3(0, 0, 1)));
    vec2 screen = (cell - 0.5 * size(picture)) / size(picture).y;
    vec3 eye = 0.5 * sides - 2.0 * length(sides) * ahead;
    vec3 ray = normalize(ahead + 0.4 * (screen.x * right + screen.y * cross(ahead, right)));

    vec3 low = -eye / ray, high = (sides - eye) / ray, enters = min(low, high), leaves = max(low, high);
    float first = max(enters.x, max(enters.y, enters.z)), last = min(leaves.x, min(leaves.y, leaves.z));
    float stride = max(last - first, 0.0) / samples, clear = 1.0;
    for (int i = 0; i < samples; i++) {
        float strength = length(lerpAt(E, eye + (first + (i + 0.5) * stride) * ray)) / peak;
        float opacity = 1.0 - exp(-(1.2 + 40.0 * strength * strength * strength) * stride / sides.x);
        picture += clear * opacity * inferno(0.2 + strength);
        clear *= 1.0 - opacity;
    }
}
