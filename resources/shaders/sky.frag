// Haze at the horizon, blue above it, and below it the dark of the editor's panels.
in vec3 sight;

out vec4 fragment;

void main() {
    float rise = normalize(sight).z;
    const vec3 haze = vec3(0.66, 0.73, 0.80);
    float below = clamp(1.0 + 1.05 * rise, 0.0, 1.0);
    vec3 under = mix(vec3(0.105, 0.122, 0.155), haze, below * below * below);
    fragment = vec4(mix(under, vec3(0.33, 0.50, 0.74), clamp(2.5 * rise, 0.0, 1.0)), 1.0);
}
