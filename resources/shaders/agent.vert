// One silhouette, of radius 1 and height 1 and facing +X, placed once for each agent.
in vec3 position;
in vec3 normal;
in vec4 colour; // the share of the agent's colour, of white, and nothing

in vec4 feetAndYaw;
in vec3 up;
in vec2 size; // radius, height
in vec4 tint;

out vec4 shade;

void main() {
    vec3 left = normalize(cross(up, vec3(cos(feetAndYaw.w), sin(feetAndYaw.w), 0.0)));
    mat3 body = mat3(cross(left, up), left, up);
    vec3 light = lightOn(normalize(body * (normal / size.xxy)));
    shade = vec4((tint.rgb * colour.r + colour.g) * light, 1.0);
    gl_Position = worldToClip * vec4(feetAndYaw.xyz + body * (position * size.xxy), 1.0);
}
