#version 330 core
// Put before every shader: the camera, and the light of the sun and the sky.

uniform mat4 worldToClip;
uniform vec3 towardViewer;
uniform vec2 viewSize;        // in logical pixels
uniform float pixelRatio;
uniform float metresPerPixel; // where w in clip space is 1
uniform float cutHeight;      // nothing above it is drawn
uniform float seconds;        // of the run
uniform float mapColour;      // 1, or 0 under an overlay of the ground
uniform vec3 towardSun;

uniform sampler2D noise;         // see noise_tile.h
uniform sampler2D groundHeights; // these four: see ground_maps.h
uniform vec4 groundArea;         // its corner, and one over its size
uniform float groundTexel;       // in metres
uniform vec2 groundRange;

const vec3 sunColour = vec3(0.76, 0.67, 0.52);
const vec3 skyColour = vec3(0.60, 0.65, 0.74);
const vec3 bounceColour = vec3(0.44, 0.41, 0.36);

vec2 groundCoordinates(vec2 place) {
    return (place - groundArea.xy) * groundArea.zw;
}

// What the height cut takes away would still cast its shadow, so a cut map has none.
float unlessCut(float light) {
    return cutHeight < 1e30 ? 1.0 : light;
}

// An overlay's colours could not be read against grass.
vec4 underOverlays(vec3 colour) {
    return vec4(mix(0.5 * mix(vec3(dot(colour, vec3(0.3, 0.55, 0.15))), colour, 0.15) + 0.06, colour, mapColour), 1.0);
}

// `sun` and `sky` are how much of each the point sees.
vec3 lightOn(vec3 normal, float sun, float sky) {
    float fill = max(dot(normal, towardViewer), 0.0);
    return sunColour * (sun * max(dot(normal, towardSun), 0.0)) +
           sky * (mix(bounceColour, skyColour, 0.5 + 0.5 * normal.z) + 0.08 * fill);
}

// Figures are lit to be seen: shade only dims them, and they darken toward their outlines, which parts them from
// their neighbours and from any ground.
vec3 lightOnFigure(vec3 normal, vec3 place) {
    float shadow = textureLod(groundHeights, groundCoordinates(place.xy), 0.0).x;
    float sun = unlessCut(clamp(0.6 + (place.z - shadow), 0.3, 1.0));
    float facing = clamp(dot(normal, towardViewer), 0.0, 1.0);
    float key = 0.5 + 0.5 * dot(normal, towardSun);
    return (0.40 + 0.38 * sqrt(facing)) * vec3(0.98, 1.0, 1.04) + (0.42 * sun * key * key) * vec3(1.0, 0.95, 0.84);
}

// Paint holds a colour and the share of the team's to add. The team's tint holds how far it covers all.
vec3 teamColoured(vec4 paint, vec4 tint) {
    return mix(paint.rgb + tint.rgb * paint.a, tint.rgb, tint.a);
}

// Thickens a figure by a part of a pixel, and widens it by more, so that a far one does not fall between pixels.
vec4 figureToClip(vec3 place, vec3 normal, vec3 feet) {
    float pixel = metresPerPixel * (worldToClip * vec4(feet, 1.0)).w;
    vec2 aside = place.xy - feet.xy;
    place.xy += aside * (0.7 * pixel / (length(aside) + 0.1));
    return worldToClip * vec4(place + normal * (0.3 * pixel), 1.0);
}
