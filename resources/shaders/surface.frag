// Lays a grid of 1, 10 and 100 m over the ground. Each size fades out before it is fine enough to shimmer.
in vec3 place;
in vec4 lit;

out vec4 fragment;

float grid(float spacing, vec2 metresPerPixel) {
    vec2 cell = spacing / metresPerPixel;
    vec2 away = abs(fract(place.xy / spacing - 0.5) - 0.5) * cell;
    return max(1.0 - min(away.x, away.y), 0.0) * clamp((min(cell.x, cell.y) - 5.0) / 30.0, 0.0, 1.0);
}

void main() {
    vec2 metresPerPixel = fwidth(place.xy) + 1e-6;
    if (place.z > cutHeight) {
        discard;
    }
    float lines = 0.035 * grid(1.0, metresPerPixel) + 0.05 * grid(10.0, metresPerPixel) +
                  0.04 * grid(100.0, metresPerPixel);
    fragment = vec4(lit.rgb + lines * lit.a, 1.0);
}
