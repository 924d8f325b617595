#version 300 es
precision mediump float;
uniform sampler2D photo;
uniform ivec2 tiles;
in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    ivec2 tile = ivec2(gl_FragCoord.xy) / tiles;
    color = texture(photo, uv);
    if (((tile.x + tile.y) & 1) == 0) discard;
    color.rgb *= - -0.5;
}
