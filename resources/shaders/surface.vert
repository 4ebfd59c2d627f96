// The map's triangles.
in vec3 position;
in vec3 normal;
in vec4 colour; // alpha is how strongly the grid shows

out vec3 place;
out vec4 lit;

void main() {
    place = position;
    lit = vec4(colour.rgb * lightOn(normal), colour.a);
    gl_Position = worldToClip * vec4(position, 1.0);
}
