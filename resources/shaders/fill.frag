// An overlay's fill, which the height cut takes away with the ground under it.
in vec4 shade;
in float height;

out vec4 fragment;

void main() {
    fragment = vec4(shade.rgb, height > cutHeight ? 0.0 : shade.a);
}
