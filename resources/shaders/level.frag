// A face with its texture, which is white if it has none.
#pragma include surface.glsl

in vec3 texel;

uniform sampler2DArray layers;

void main() {
    drawSurface(paint * texture(layers, texel).rgb);
}
