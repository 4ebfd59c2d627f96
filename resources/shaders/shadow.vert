// The soft patch that an agent casts, which seats it on the ground.
in vec2 corner;

in vec4 centreAndRadius;
in vec3 normal;
in float darkness;
in float height;

out vec2 offset;
out float opacity;

void main() {
    offset = corner;
    opacity = darkness;
    // Shorter than the sun would make it, or it would hang far over the edge of a wall.
    float stretch = 0.3 * height;
    vec2 away = -normalize(towardSun.xy);
    vec2 level = away * (corner.x * (centreAndRadius.w + stretch) + stretch) +
                 vec2(-away.y, away.x) * (corner.y * centreAndRadius.w);
    vec3 along = vec3(level, 0.02 - dot(level, normal.xy) / max(normal.z, 0.5));
    gl_Position = worldToClip * vec4(centreAndRadius.xyz + along, 1.0);
}
