// As surface.vert, for a map with meshes from files, which may have textures.
in vec3 position;
in vec3 normal;
in vec4 colour;
in vec3 uv;

out vec3 place;
out vec3 paint;
out vec3 texel;
flat out vec3 outward;
flat out int pattern;

void main() {
    place = position;
    paint = colour.rgb;
    texel = uv;
    outward = normal;
    pattern = int(255.0 * colour.a + 0.5);
    gl_Position = worldToClip * vec4(position, 1.0);
}
