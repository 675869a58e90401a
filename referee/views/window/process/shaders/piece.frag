in vec3 place;
in vec3 facing;
in float own_height;
flat in vec3 upper_paint;
flat in vec3 lower_paint;

uniform int pass;

out vec4 pixel;

void main() {
    vec3 normal = normalize(facing);
    vec3 paint = own_height < 0.0 ? lower_paint : upper_paint;
    // A bright gleam would bleach a strong colour.
    float strength = max(paint.r, max(paint.g, paint.b)) - min(paint.r, min(paint.g, paint.b));
    float gloss = mix(0.7, 0.2, smoothstep(0.16, 0.3, strength));
    vec3 colour = lit(paint, place, normal, vec2(1.0), gloss, 48.0);
    // Edges fade to the room's grey, which outlines dark on dark, and pale on pale.
    float edge = 1.0 - abs(dot(normal, normalize(eye - place)));
    colour = mix(colour, vec3(0.15, 0.15, 0.17), 0.9 * edge * edge);
    pixel = finish(colour);
    if (pass == 1) {
        pixel *= max(1.0 - 0.45 * place.y, 0.0);
    }
}
