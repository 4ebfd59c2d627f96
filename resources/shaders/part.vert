// One piece of an actor, which the CPU has placed by its joints.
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
    vec3 place = origin + mat3(xAxis, yAxis, zAxis) * position;
    shade = vec4(teamColoured(paint, tint) * lightOnFigure(normalize(forNormals * normal), place), 1.0);
    gl_Position = worldToClip * vec4(place, 1.0);
}
