// Widens a line segment into a quad on the screen, since core OpenGL draws only hairlines.
in vec2 corner; // 0 or 1 along, -1 or 1 across

in vec3 from;
in vec3 to;
in vec4 colour;
in float width;

out vec4 shade;
noperspective out vec2 acrossAndReach;

// Slides an end that is behind the eye along the line until it is in front.
vec4 inFront(vec4 end, vec4 other) {
    const float nearest = 0.01;
    return end.w < nearest && other.w > nearest ? mix(end, other, (nearest - end.w) / (other.w - end.w)) : end;
}

void main() {
    vec4 start = worldToClip * vec4(from, 1.0);
    vec4 end = inFront(worldToClip * vec4(to, 1.0), start);
    start = inFront(start, end);
    vec2 along = normalize((end.xy / end.w - start.xy / start.w) * viewSize + 1e-6);
    float reach = 0.5 * width + 0.5;
    vec2 pixels = vec2(-along.y, along.x) * corner.y * reach + along * (corner.x - 0.5) * 0.5;

    gl_Position = mix(start, end, corner.x);
    gl_Position.xy += 2.0 * pixels / viewSize * gl_Position.w;
    shade = vec4(colour.rgb, min(from.z, to.z) > cutHeight ? 0.0 : colour.a);
    acrossAndReach = vec2(corner.y * reach, reach);
}
