// Grass that dries with height and turns to rock where it is steep, with roads, mud and water over it.
#pragma include lines.glsl

in vec3 place;

uniform sampler2D groundKinds; // see ground_maps.h
uniform sampler2D groundLight;

out vec4 fragment;

// Both noises are about 0.
vec3 landColour(vec4 kinds, float steepness, vec4 broad, vec4 fine) {
    float altitude = (place.z - groundRange.x) / max(groundRange.y - groundRange.x, 8.0);
    vec3 colour = mix(vec3(0.255, 0.355, 0.215), vec3(0.46, 0.48, 0.345),
                      clamp(0.17 + 0.74 * altitude + 0.3 * broad.r + 0.12 * broad.b, 0.0, 1.0));
    colour *= 1.0 + 0.10 * fine.g + 0.14 * fine.a;
    // From about 30 degrees, and wholly by the 45 that stop most agents.
    vec3 rock = vec3(0.45, 0.42, 0.38) * (1.0 + 0.35 * fine.b + 0.3 * broad.a);
    colour = mix(colour, rock, smoothstep(0.11, 0.28, steepness + 0.08 * fine.g));

    vec3 covered = smoothstep(0.35, 0.65, kinds.gba + 0.4 * fine.g + 0.2 * fine.a);
    colour = mix(colour, vec3(0.42, 0.38, 0.47) * (1.0 + 0.2 * fine.b), covered.z);
    vec3 mud = vec3(0.30, 0.235, 0.175) * (1.0 + 0.3 * fine.b);
    colour = mix(colour, mix(mud, vec3(0.27, 0.26, 0.25), smoothstep(0.12, 0.2, fine.g)), covered.y);
    colour = mix(colour, vec3(0.52, 0.46, 0.37) * (1.0 + 0.12 * fine.g + 0.2 * fine.a), covered.x);
    // The bank.
    return mix(colour, vec3(0.47, 0.43, 0.32) * (1.0 + 0.2 * fine.a), smoothstep(0.02, 0.2, kinds.r));
}

vec3 waterColour(float water, float sun, vec4 broad, vec4 fine) {
    float depth = smoothstep(0.45, 1.0, water);
    vec3 colour = mix(vec3(0.27, 0.47, 0.47), vec3(0.10, 0.27, 0.41), depth);
    // Ripples catch the sky, and the more so the lower the eye is.
    float glance = 1.0 - towardViewer.z;
    float ripple = sin(30.0 * fine.r + 9.0 * fine.g + 14.0 * broad.g + 1.6 * seconds) * (0.5 + fine.b);
    colour = mix(colour, vec3(0.62, 0.75, 0.86), 0.04 + 0.3 * glance * glance + 0.16 * smoothstep(0.2, 0.7, ripple));
    float foam = 1.0 - smoothstep(0.40, 0.52, water + 0.2 * fine.a);
    return mix(colour, vec3(0.80, 0.86, 0.86), 0.45 * foam) * mix(0.68, 1.05, sun);
}

void main() {
    vec3 perPixel = fwidth(place) + 1e-6;
    vec2 coordinates = groundCoordinates(place.xy);
    vec4 kinds = texture(groundKinds, coordinates);
    vec4 light = texture(groundLight, coordinates);
    vec4 broad = texture(noise, place.xy / 170.0) - 0.5;
    vec4 fine = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * place.xy / 17.0) - 0.5;
    if (place.z > cutHeight) {
        discard;
    }
    vec2 tilt = 2.0 * light.xy - 1.004;
    float level = sqrt(max(1.0 - dot(tilt, tilt), 0.0));
    float sun = unlessCut(light.z);
    // Slopes are lit as if they were steeper, or a low hill would hardly show.
    vec3 colour = landColour(kinds, 1.0 - level, broad, fine) *
                  lightOn(normalize(vec3(1.7 * tilt, level)), sun, unlessCut(0.55 + 0.45 * light.w));

    // Contours, of which level ground has none, and a grid to measure by.
    float contours = 0.07 * linesAt(place.z, perPixel.z, 1.0) + 0.10 * linesAt(place.z, perPixel.z, 10.0);
    colour *= 1.0 - contours * smoothstep(0.02, 0.06, length(tilt));
    colour += 0.012 * gridAt(place.xy, perPixel.xy, 1.0) + 0.022 * gridAt(place.xy, perPixel.xy, 10.0) +
              0.02 * gridAt(place.xy, perPixel.xy, 100.0);

    float wet = smoothstep(0.33, 0.40, kinds.r + 0.12 * fine.g);
    fragment = underOverlays(mix(colour, waterColour(kinds.r, sun, broad, fine), wet));
}
