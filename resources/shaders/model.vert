// An archetype's own model, placed once for each agent. Its vertices are read from a texture that holds each of
// them at each frame of its clips.
in vec4 colour; // alpha is whether it takes the team's colour
in vec3 uv;

in vec3 feet;
in vec3 forward;
in vec3 up;
in float scale;
in vec3 frames;
in vec3 weights; // heaviest first
in float tintStrength;
in vec4 tint;

uniform sampler2D animation;
uniform int vertexCount;

out vec4 paint;
out vec3 texel;
out vec3 light;
flat out vec4 team;

vec4 vertexAt(float frame) {
    const int widthBits = 11;
    int index = int(frame) * vertexCount + gl_VertexID;
    return texelFetch(animation, ivec2(index & ((1 << widthBits) - 1), index >> widthBits), 0);
}

vec3 unpackedNormal(float bytes) {
    return vec3((ivec3(int(bytes)) >> ivec3(0, 8, 16)) & 255) / 127.0 - 1.0;
}

void main() {
    vec3 posed = vec3(0.0);
    vec3 normal = vec3(0.0, 0.0, 1e-4);
    // A level that blends fewer clips reads fewer texels.
    for (int clip = 0; clip < 3 && weights[clip] > 0.0; ++clip) {
        vec4 before = vertexAt(floor(frames[clip]));
        vec4 after = vertexAt(ceil(frames[clip]));
        posed += weights[clip] * mix(before.xyz, after.xyz, fract(frames[clip]));
        normal += weights[clip] * unpackedNormal(before.w);
    }
    mat3 body = mat3(forward, cross(up, forward), up);
    vec3 place = feet + body * (posed * scale);
    vec3 outward = normalize(body * normal);
    paint = vec4(colour.rgb, colour.a * tintStrength);
    texel = uv;
    light = lightOnFigure(outward, place);
    team = tint;
    gl_Position = figureToClip(place, outward, feet);
}
