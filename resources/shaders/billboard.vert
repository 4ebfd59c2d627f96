// A picture laid over the view, pixel for pixel.
in vec2 corner;

uniform vec4 area; // left, top, width and height, in logical pixels

out vec2 texel;

void main() {
    texel = corner;
    vec2 share = (area.xy + corner * area.zw) / viewSize;
    gl_Position = vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
}
