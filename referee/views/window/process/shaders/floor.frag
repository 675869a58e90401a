in vec3 place;

uniform vec2 half_board;
uniform vec3 edges[8];  // of the board: the x and z that each faces, and how far out it is
uniform vec3 darkness;

out vec4 pixel;

void main() {
    float pool = 1.0 - smoothstep(0.9, 3.0, length(place.xz / max(half_board.x, half_board.y)));
    float squared = 0.0;
    for (int n = 0; n < 8; n++) {
        float beyond = max(dot(place.xz, edges[n].xy) - edges[n].z, 0.0);
        squared += beyond * beyond;
    }
    float beside_board = smoothstep(0.0, 0.7, sqrt(squared));
    pixel = vec4(mix(darkness, vec3(0.36, 0.42, 0.52), pool) * (0.55 + 0.45 * beside_board), 1.0);
}
