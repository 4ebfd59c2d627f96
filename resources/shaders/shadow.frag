// Fades a shadow toward its rim.
in vec2 offset;
in float opacity;

out vec4 fragment;

void main() {
    fragment = vec4(0.02, 0.04, 0.08, opacity * clamp(1.6 * (1.0 - dot(offset, offset)), 0.0, 1.0));
}
