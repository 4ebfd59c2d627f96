// The coarsest mesh of an agent: one quad that faces the viewer, drawn as a point.
in vec4 centreAndPixels;
in vec4 tint;

out vec4 shade;

void main() {
    shade = tint;
    gl_PointSize = centreAndPixels.w * pixelRatio;
    gl_Position = worldToClip * vec4(centreAndPixels.xyz, 1.0);
}
