// The acceleration at p due to a body whose mass is in w. Softening keeps it finite, and zero for p's own body.
uniform float softening;

vec3 pull(vec3 p, vec4 body) {
    vec3 d = body.xyz - p;
    float closeness = inversesqrt(dot(d, d) + softening * softening);
    return d * (body.w * closeness * closeness * closeness);
}
