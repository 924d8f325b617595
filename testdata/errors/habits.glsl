// Names from other languages, and slips that deserve more than the bare fault.
in float a; out float b;
#define SQ(x) (x * y)
struct Ray { vec3 org, dir; };
void main() {
    float3 v; // error: use vec3
    b = lerp(a, 1.0, 0.5); // error: use mix
    b = texture(a, vec2(0.5)); // error: use lerpAt or at
    b = randomUniform(uvec4(0), uvec2(0)).x; // error: #include <random.glsl>
    b = SQ(a); // error: (in the macro SQ)
    Ray r;
    b = r.dri.x; // error: did you mean "dir"
    if (cellIndex & 1 == 0) b = 0.0; // error: may need parentheses
}
