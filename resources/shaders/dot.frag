// Shades a point as a ball.
in vec4 shade;

out vec4 fragment;

void main() {
    vec2 offset = gl_PointCoord - 0.5;
    if (dot(offset, offset) > 0.3) {
        discard;
    }
    fragment = vec4(shade.rgb * (1.05 - 0.6 * length(offset + 0.15)), 1.0);
}
