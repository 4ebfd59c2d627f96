// Lights a face of the map, and lays it in courses of stone or in planks.
in vec3 place;
in vec3 paint;
flat in vec3 outward;
flat in int pattern;

out vec4 fragment;

// As `Surface` in geometry.h.
const int plain = 0;
const int stone = 1;
const int wood = 2;

// How much lighter or darker a block is, with its joints. Each course is set off from the one before.
float blocksAt(vec2 metres, vec2 size) {
    vec2 blocks = metres / size;
    vec2 perPixel = fwidth(blocks);
    blocks.x += 0.41 * floor(blocks.y);
    vec2 pixelsToJoint = (0.5 - abs(fract(blocks) - 0.5)) / max(perPixel, 0.03 / size);
    float joint = max(1.0 - min(pixelsToJoint.x, pixelsToJoint.y), 0.0);
    float own = fract(437.5 * sin(dot(mod(floor(blocks), 64.0), vec2(1.29, 7.82)))) - 0.5;
    // Both fade out before they are fine enough to shimmer.
    float fineness = max(perPixel.x, perPixel.y);
    return 0.15 * own * clamp(1.6 - 2.0 * fineness, 0.0, 1.0) - 0.26 * joint * clamp(1.2 - 3.0 * fineness, 0.0, 1.0);
}

void drawSurface(vec3 colour) {
    int surface = pattern & 3;
    bool isFloor = abs(outward.z) > 0.6;
    float turn = float(pattern >> 2) * (3.14159 / 64.0);
    vec2 along = isFloor ? vec2(cos(turn), sin(turn)) : normalize(vec2(-outward.y, outward.x));
    // Off round numbers, where the edges of most faces are.
    vec2 metres = 0.23 + vec2(dot(place.xy, along), isFloor ? dot(place.xy, vec2(-along.y, along.x)) : place.z);
    vec4 stains = texture(noise, metres / vec2(29.0, isFloor ? 29.0 : 53.0)) - 0.5;
    vec2 blockSize = isFloor ? vec2(1.3, 0.9) : vec2(1.2, 0.55);
    float blocks = blocksAt(surface == wood ? metres.yx : metres, surface == wood ? vec2(9.0, 0.42) : blockSize);
    colour *= 1.0 + (surface == stone || surface == wood ? blocks : 0.0) +
              (surface == plain ? 0.0 : 0.16 * stains.r + 0.12 * stains.b);

    // A little way out from the face, so that it does not shade itself.
    vec3 outside = place + outward * (isFloor ? 0.0 : 1.5 * groundTexel);
    vec2 heights = textureLod(groundHeights, groundCoordinates(outside.xy), 0.0).xy;
    float sun = unlessCut(smoothstep(-1.6 * groundTexel, 0.4 * groundTexel, outside.z - heights.x));
    // A wall sees less of the sky toward its foot.
    float sky = isFloor ? 1.0 : mix(0.72, 1.0, smoothstep(0.0, 3.5, abs(place.z - heights.y)));
    if (place.z > cutHeight) {
        discard;
    }
    fragment = underOverlays(colour * lightOn(outward, sun, sky));
}
