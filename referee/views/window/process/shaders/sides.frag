in vec3 place;
in vec3 facing;

out vec4 pixel;

void main() {
    float grain = 0.9 + 0.1 * sin(90.0 * place.y + 2.0 * sin(1.7 * (place.x + place.z)));
    vec3 wood = vec3(0.10, 0.028, 0.011) * grain;
    // No light shines on the base, which would be black from below.
    vec3 glow = 1.2 * wood * max(-normalize(facing).y, 0.0);
    pixel = finish(lit(wood, place, facing, vec2(1.0), 0.3, 30.0) + glow);
}
