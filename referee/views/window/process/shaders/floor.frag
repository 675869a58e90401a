in vec3 place;

uniform vec2 half_board;
uniform vec3 darkness;

out vec4 pixel;

void main() {
    float pool = 1.0 - smoothstep(0.9, 3.0, length(place.xz / half_board));
    float beside_board = smoothstep(0.0, 0.7, length(max(abs(place.xz) - half_board, 0.0)));
    pixel = vec4(mix(darkness, vec3(0.36, 0.42, 0.52), pool) * (0.55 + 0.45 * beside_board), 1.0);
}
