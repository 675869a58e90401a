"""The window's own process. Only `gpu`, `renderer`, `overlay` and `window` need OpenGL."""
