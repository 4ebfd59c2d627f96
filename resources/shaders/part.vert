// One piece of an actor, which the processor has placed by its joints.
in vec3 position;
in vec3 normal;

in vec3 xAxis;
in vec3 yAxis;
in vec3 zAxis;
in vec3 origin;
in vec4 paint;
in vec4 tint;

out vec4 shade;

void main() {
    mat3 forNormals = mat3(cross(yAxis, zAxis), cross(zAxis, xAxis), cross(xAxis, yAxis));
    shade = vec4(dressed(paint, tint) * lightOn(normalize(forNormals * normal)), 1.0);
    gl_Position = worldToClip * vec4(origin + mat3(xAxis, yAxis, zAxis) * position, 1.0);
}
