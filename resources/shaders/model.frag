// Turns a model's own colour toward its team's, and keeps its light and dark.
in vec4 paint; // alpha is how far
in vec3 texel;
in vec3 light;
flat in vec4 team; // alpha is how far it covers all

uniform sampler2DArray layers;

out vec4 fragment;

void main() {
    vec3 own = paint.rgb * texture(layers, texel).rgb;
    vec3 tinted = mix(own, team.rgb * (0.35 + 0.25 * (own.r + own.g + own.b)), paint.a);
    fragment = vec4(mix(tinted, team.rgb, team.a) * light, 1.0);
}
