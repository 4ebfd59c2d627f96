// Shades a point as a bright ball with a dark lower rim, which shows on pale ground and on dark.
in vec4 shade;

out vec4 fragment;

void main() {
    vec2 offset = gl_PointCoord - 0.5;
    if (dot(offset, offset) > 0.33) {
        discard;
    }
    fragment = vec4(shade.rgb * mix(1.12, 0.4, smoothstep(0.3, 0.75, length(offset + vec2(0.1, 0.16)))), 1.0);
}
