in vec3 place;
in vec3 facing;
in vec3 own_point;
flat in float seat;

uniform vec3 paints[2];
uniform int has_two_faces;
uniform int pass;

out vec4 pixel;

void main() {
    vec3 normal = normalize(facing);
    vec3 paint = paints[has_two_faces == 1 ? int(own_point.y < 0.0) : int(seat)];
    vec3 colour = lit(paint, place, normal, vec2(1.0), 0.7, 48.0);
    // Edges fade to the room's grey, which outlines dark on dark, and pale on pale.
    float edge = 1.0 - abs(dot(normal, normalize(eye - place)));
    colour = mix(colour, vec3(0.15, 0.15, 0.17), 0.9 * edge * edge);
    pixel = finish(colour);
    if (pass == 1) {
        pixel *= max(1.0 - 0.45 * place.y, 0.0);
    }
}
