layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;

out vec3 place;
out vec3 facing;

void main() {
    place = point;
    facing = normal;
    gl_Position = camera * vec4(point, 1.0);
}
