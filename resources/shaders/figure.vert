// One mesh, facing +X, placed once for each agent. Its vertices hold the way to each key pose.
in vec3 position;
in vec3 normal;
in vec4 colour;
in vec3 toLeftStride;
in vec3 toRightStride;
in vec3 toRaised;
in vec3 toStruck;

in vec3 feet;
in vec3 forward;
in vec3 up;
in vec2 scale; // across, up
in vec4 poseMix;
in vec4 tint;

out vec4 shade;

void main() {
    vec3 posed = position + mat4x3(toLeftStride, toRightStride, toRaised, toStruck) * poseMix;
    mat3 body = mat3(forward, cross(up, forward), up);
    vec3 place = feet + body * (posed * scale.xxy);
    vec3 outward = normalize(body * (normal / scale.xxy));
    shade = vec4(teamColoured(colour, tint) * lightOnFigure(outward, place), 1.0);
    gl_Position = figureToClip(place, outward, feet);
}
