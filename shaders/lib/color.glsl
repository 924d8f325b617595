// Colour spaces and colour maps. A colour's components run from 0 to 1. Pictures and screens are in sRGB,
// and light adds in linear RGB.

vec3 srgbToLinear(vec3 c) { return mix(c / 12.92, pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045))); }
vec3 linearToSrgb(vec3 c) { return mix(c * 12.92, 1.055 * pow(max(c, 0.0031308), vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308))); }

// Of a linear colour.
float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

// Hue, in turns from red, saturation and value.
vec3 rgbToHsv(vec3 c) {
    float value = max(c.r, max(c.g, c.b)), chroma = value - min(c.r, min(c.g, c.b));
    if (chroma == 0.0) return vec3(0, 0, value);
    float sixths = value == c.r ? (c.g - c.b) / chroma : value == c.g ? 2.0 + (c.b - c.r) / chroma : 4.0 + (c.r - c.g) / chroma;
    return vec3(fract(sixths / 6.0), chroma / value, value);
}

vec3 hsvToRgb(vec3 c) {
    vec3 sixths = mod(6.0 * c.x + vec3(5, 3, 1), 6.0);
    return c.z * (1.0 - c.y * clamp(min(sixths, 4.0 - sixths), 0.0, 1.0));
}

// Björn Ottosson's Oklab, in which equal distances look about equal.
vec3 linearToOklab(vec3 c) {
    vec3 cones = c * mat3(0.4122214708, 0.5363325363, 0.0514459929, 0.2119034982, 0.6806995451, 0.1073969566, 0.0883024619, 0.2817188376, 0.6299787005);
    return sign(cones) * pow(max(abs(cones), 1e-30), vec3(1.0 / 3.0))
        * mat3(0.2104542553, 0.7936177850, -0.0040720468, 1.9779984951, -2.4285922050, 0.4505937099, 0.0259040371, 0.7827717662, -0.8086757660);
}

vec3 oklabToLinear(vec3 c) {
    vec3 root = c * mat3(1.0, 0.3963377774, 0.2158037573, 1.0, -0.1055613458, -0.0638541728, 1.0, -0.0894841775, -1.2914855480);
    return root * root * root
        * mat3(4.0767416621, -3.3077115913, 0.2309699292, -1.2684380046, 2.6097574011, -0.3413193965, -0.0041960863, -0.7034186147, 1.7076147010);
}

// The colour maps of files and windows, in sRGB, for t from 0 to 1. Beyond that they saturate.

vec3 bluered(float t) {
    return mix(vec3(245), t < 0.5 ? vec3(30, 70, 170) : vec3(175, 25, 40), min(abs(2.0 * t - 1.0), 1.0)) / 255.0;
}

// The others are series of 16 Chebyshev polynomials, fitted to the tables of Nathaniel J. Smith, Stéfan
// van der Walt and Eric Firing (CC0). A table in a kernel would be slow to index.
vec3 txl_series(float t, mat4x3 first, mat4x3 second, mat4x3 third, mat4x3 fourth) {
    float x = clamp(2.0 * t - 1.0, -1.0, 1.0), square = 2.0 * x * x - 1.0, step = 4.0 * square * square - 2.0;
    vec4 a = vec4(1.0, x, square, x * (2.0 * square - 1.0));
    vec4 b = step * a - vec4(0.5 * step, a.wzy), c = step * b - a, d = step * c - b;
    return clamp(first * a + second * b + third * c + fourth * d, 0.0, 1.0);
}

vec3 inferno(float t) {
    return txl_series(t,
        mat4x3(0.5907, 0.3769, 0.2810, 0.5317, 0.4997, 0.1076, -0.1324, 0.1459, 0.0067, -0.0505, 0.0062, 0.2304),
        mat4x3(0.0202, -0.0192, 0.0504, 0.0087, -0.0067, -0.0030, 0.0137, -0.0061, -0.0104, 0.0014, 0.0037, -0.0239),
        mat4x3(0.0034, -0.0011, 0.0016, 0.0028, -0.0044, 0.0039, -0.0003, 0.0036, 0.0029, 0.0002, -0.0012, 0.0026),
        mat4x3(-0.0004, -0.0002, -0.0047, -0.0008, 0.0018, -0.0047, -0.0002, -0.0011, -0.0001, -0.0002, 0.0010, 0.0005));
}

vec3 magma(float t) {
    return txl_series(t,
        mat4x3(0.5909, 0.3700, 0.4142, 0.5512, 0.4802, 0.2456, -0.1183, 0.1442, -0.0437, -0.0619, 0.0204, 0.1530),
        mat4x3(0.0167, -0.0194, 0.0067, 0.0078, -0.0074, -0.0275, 0.0077, -0.0034, 0.0005, -0.0056, 0.0081, -0.0075),
        mat4x3(-0.0036, 0.0045, 0.0076, 0.0022, -0.0074, 0.0052, 0.0016, 0.0011, -0.0058, -0.0001, 0.0011, -0.0008),
        mat4x3(0.0001, -0.0010, 0.0014, -0.0005, 0.0019, -0.0011, 0.0, -0.0010, 0.0020, 0.0008, -0.0008, -0.0009));
}

vec3 plasma(float t) {
    return txl_series(t,
        mat4x3(0.6564, 0.3769, 0.4092, 0.4515, 0.4946, -0.2616, -0.1479, 0.1207, -0.0740, -0.0123, -0.0279, 0.0704),
        mat4x3(-0.0089, 0.0118, -0.0017, 0.0002, 0.0062, -0.0005, -0.0024, -0.0097, 0.0057, 0.0037, 0.0027, -0.0027),
        mat4x3(-0.0012, 0.0029, -0.0059, 0.0009, -0.0037, -0.0020, -0.0002, 0.0014, -0.0021, 0.0007, 0.0008, -0.0020),
        mat4x3(-0.0002, -0.0012, -0.0012, 0.0002, 0.0005, -0.0004, -0.0001, 0.0005, -0.0005, 0.0001, -0.0007, -0.0004));
}

vec3 viridis(float t) {
    return txl_series(t,
        mat4x3(0.4087, 0.5187, 0.3760, 0.2984, 0.4547, -0.1468, 0.2548, -0.0575, -0.1703, 0.0802, -0.0048, 0.0212),
        mat4x3(-0.0333, -0.0085, 0.0149, -0.0196, 0.0007, 0.0289, -0.0017, 0.0020, 0.0148, 0.0066, 0.0009, 0.0048),
        mat4x3(0.0019, -0.0006, 0.0043, -0.0037, 0.0002, 0.0012, -0.0017, 0.0002, -0.0008, 0.0018, -0.0003, -0.0012),
        mat4x3(0.0009, 0.0002, -0.0011, -0.0006, 0.0, -0.0008, -0.0007, 0.0002, -0.0007, 0.0003, -0.0001, -0.0002));
}
