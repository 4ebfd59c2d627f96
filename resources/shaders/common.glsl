#version 330 core
// Put before every shader: the camera, and the one light.

uniform mat4 worldToClip;
uniform vec3 towardViewer;
uniform vec2 viewSize;   // in logical pixels
uniform float pixelRatio;
uniform float cutHeight; // nothing above it is drawn

// A warm sun, a cool sky, and a little light from the viewer so that no face goes black.
vec3 lightOn(vec3 normal) {
    float sun = max(dot(normal, vec3(-0.42, -0.53, 0.74)), 0.0);
    float sky = 0.5 + 0.5 * normal.z;
    float fill = max(dot(normal, towardViewer), 0.0);
    return sun * vec3(0.50, 0.47, 0.42) + mix(0.30, 0.50, sky) * vec3(0.95, 1.0, 1.1) + 0.16 * fill;
}

// Paint holds a colour and the share of the team's to add. The team's tint holds how far it covers all.
vec3 dressed(vec4 paint, vec4 tint) {
    return mix(paint.rgb + tint.rgb * paint.a, tint.rgb, tint.a);
}
