"""The window's own process. Its camera, meshes and moving pieces need no OpenGL."""
