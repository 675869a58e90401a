in vec3 place;

uniform sampler2D paint_map;
uniform sampler2D shadow_map;  // red from the first light, green from the second
uniform sampler2D mirror_map;
uniform vec2 half_board;
uniform vec2 window_size;

out vec4 pixel;

void main() {
    vec2 at = place.xz / (2.0 * half_board) + 0.5;
    vec3 paint = texture(paint_map, at, -0.6).rgb;
    paint *= paint;

    vec2 unshaded = 1.0 - 0.62 * texture(shadow_map, at).rg;
    pixel = finish(lit(paint, place, vec3(0.0, 1.0, 0.0), unshaded, 0.05, 60.0));
    vec4 mirrored = 0.4 * texture(mirror_map, gl_FragCoord.xy / window_size);
    pixel.rgb = pixel.rgb * (1.0 - mirrored.a) + mirrored.rgb;
}
