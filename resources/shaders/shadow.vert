// The soft patch under an agent, which seats it on the ground.
in vec2 corner;

in vec4 centreAndRadius;
in vec3 normal;
in float darkness;

out vec2 offset;
out float opacity;

void main() {
    offset = corner;
    opacity = darkness;
    vec2 level = corner * centreAndRadius.w;
    vec3 along = vec3(level, 0.02 - dot(level, normal.xy) / max(normal.z, 0.5));
    gl_Position = worldToClip * vec4(centreAndRadius.xyz + along, 1.0);
}
