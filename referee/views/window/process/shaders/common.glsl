// Put before every shader. Colours are linear until `finish`.
uniform mat4 camera;
uniform vec3 eye;
uniform vec3 lights[2];

const vec3 GLOWS[2] = vec3[2](vec3(0.72, 0.64, 0.53), vec3(0.40, 0.44, 0.53));

vec3 lit(vec3 paint, vec3 place, vec3 normal, vec2 unshaded, float gloss, float polish) {
    vec3 to_eye = normalize(eye - place);
    // A third, steady light at the eye keeps the near side readable wherever the two have gone.
    vec3 colour = paint * (0.13 + 0.07 * normal.y + 0.26 * max(dot(normal, to_eye), 0.0));
    for (int n = 0; n < 2; n++) {
        vec3 to_light = normalize(lights[n] - place);
        float facing = max(dot(normal, to_light), 0.0);
        float gleam = pow(max(dot(normal, normalize(to_light + to_eye)), 0.0), polish);
        colour += GLOWS[n] * unshaded[n] * facing * (paint + gloss * gleam);
    }
    return colour;
}

vec4 finish(vec3 colour) {
    return vec4(sqrt(colour), 1.0);
}
