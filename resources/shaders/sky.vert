// A quad over the whole view, behind everything.
in vec2 corner;

out vec3 sight;

void main() {
    mat4 clipToWorld = inverse(worldToClip);
    vec4 nearer = clipToWorld * vec4(corner, -1.0, 1.0);
    vec4 farther = clipToWorld * vec4(corner, 0.0, 1.0);
    sight = farther.xyz / farther.w - nearer.xyz / nearer.w;
    gl_Position = vec4(corner, 0.0, 1.0);
}
