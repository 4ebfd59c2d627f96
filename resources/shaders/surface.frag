// A face in its own colour.
#pragma include surface.glsl

void main() {
    drawSurface(paint);
}
