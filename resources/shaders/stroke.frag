// Softens a stroke's edges over one pixel.
in vec4 shade;
noperspective in vec2 acrossAndReach;

out vec4 fragment;

void main() {
    fragment = vec4(shade.rgb, shade.a * clamp(acrossAndReach.y - abs(acrossAndReach.x), 0.0, 1.0));
}
