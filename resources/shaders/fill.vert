// Flat, translucent triangles of an overlay.
in vec3 position;
in vec4 colour;

out vec4 shade;
out float height;

void main() {
    shade = colour;
    height = position.z;
    gl_Position = worldToClip * vec4(position, 1.0);
}
