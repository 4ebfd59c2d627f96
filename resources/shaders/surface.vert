// The triangles of what is built on the map.
in vec3 position;
in vec3 normal;
in vec4 colour; // for its alpha, see `withSurface`

out vec3 place;
out vec3 paint;
flat out vec3 outward;
flat out int pattern;

void main() {
    place = position;
    paint = colour.rgb;
    outward = normal;
    pattern = int(255.0 * colour.a + 0.5);
    gl_Position = worldToClip * vec4(position, 1.0);
}
