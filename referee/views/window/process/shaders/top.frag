in vec3 place;

uniform sampler2D paint_map;
uniform sampler2D shadow_map;  // red from the first light, green from the second
uniform sampler2D mirror_map;
uniform sampler2D mark_map;    // a texel a square: red if legal, green if last played, blue for a dot
uniform vec2 half_board;
uniform vec2 squares;
uniform vec2 window_size;

out vec4 pixel;

void main() {
    vec2 at = place.xz / (2.0 * half_board) + 0.5;
    vec3 paint = texture(paint_map, at, -0.6).rgb;
    paint *= paint;

    vec2 on_grid = place.xz + squares / 2.0;
    vec2 inside = step(0.0, on_grid) * step(on_grid, squares);
    vec3 mark = texelFetch(mark_map, ivec2(clamp(on_grid, vec2(0.0), squares - 0.5)), 0).rgb;
    mark *= inside.x * inside.y;
    vec2 from_centre = abs(fract(on_grid) - 0.5);
    float inset = 1.0 - smoothstep(0.47, 0.485, max(from_centre.x, from_centre.y));
    paint = mix(paint, vec3(0.85, 0.62, 0.08), 0.55 * mark.g * inset);
    paint = mix(paint, vec3(0.66, 0.014, 0.012), mark.r * inset);
    float spot = 1.0 - smoothstep(0.0, 0.025, length(from_centre) - 0.04 - 0.2 * mark.b);
    paint = mix(paint, vec3(0.9, 0.85, 0.45), 0.8 * sign(mark.b) * spot);

    vec2 unshaded = 1.0 - 0.62 * texture(shadow_map, at).rg;
    pixel = finish(lit(paint, place, vec3(0.0, 1.0, 0.0), unshaded, 0.05, 60.0));
    vec4 mirrored = 0.4 * texture(mirror_map, gl_FragCoord.xy / window_size);
    pixel.rgb = pixel.rgb * (1.0 - mirrored.a) + mirrored.rgb;
}
