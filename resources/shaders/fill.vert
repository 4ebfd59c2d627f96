// Flat, translucent triangles of an overlay.
in vec3 position;
in vec4 colour;

out vec4 shade;

void main() {
    shade = colour;
    gl_Position = worldToClip * vec4(position, 1.0);
}
