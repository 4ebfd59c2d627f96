// The ground plane, or the terrain.
in vec3 position;

out vec3 place;

void main() {
    place = position;
    gl_Position = worldToClip * vec4(position, 1.0);
    // Far terrain has fewer triangles, and may be most of a pixel too high. It counts as a pixel farther away.
    vec4 behind = worldToClip * vec4(position - towardViewer * (metresPerPixel * abs(gl_Position.w)), 1.0);
    gl_Position.z += behind.z - gl_Position.z - (behind.w - gl_Position.w);
}
