layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 stance;   // where it stands, and its size
layout(location = 3) in vec2 bearing;  // its turn about the upright axis, and its turn over
layout(location = 4) in vec3 upper;    // its paint above its own origin
layout(location = 5) in vec3 lower;

uniform int pass;         // 0 plain, 1 mirrored in the board, 2 and 3 the shadow from each light
uniform vec2 half_board;

out vec3 place;
out vec3 facing;
out float own_height;
flat out vec3 upper_paint;
flat out vec3 lower_paint;

void main() {
    float c = cos(bearing.x), s = sin(bearing.x), oc = cos(bearing.y), os = sin(bearing.y);
    mat3 turn = mat3(c, 0, -s, 0, 1, 0, s, 0, c) * mat3(oc, os, 0, -os, oc, 0, 0, 0, 1);
    place = stance.xyz + stance.w * (turn * point);
    facing = turn * normal;
    own_height = point.y;
    upper_paint = upper;
    lower_paint = lower;
    if (pass < 2) {
        gl_Position = camera * vec4(place.x, pass == 1 ? -place.y : place.y, place.z, 1.0);
    } else {
        vec3 light = lights[pass - 2];
        vec2 on_board = mix(light.xz, place.xz, light.y / (light.y - place.y));
        gl_Position = vec4(on_board / half_board, 0.0, 1.0);
    }
}
