// A line a pixel wide wherever `value` is a multiple of `spacing`. The lines fade out before they are close enough
// to shimmer.
float linesAt(float value, float perPixel, float spacing) {
    float pixelsApart = spacing / perPixel;
    float away = abs(fract(value / spacing - 0.5) - 0.5) * pixelsApart;
    return max(1.0 - away, 0.0) * clamp((pixelsApart - 4.0) / 14.0, 0.0, 1.0);
}

float gridAt(vec2 place, vec2 perPixel, float spacing) {
    return max(linesAt(place.x, perPixel.x, spacing), linesAt(place.y, perPixel.y, spacing));
}
