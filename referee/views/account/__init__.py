"""Why each place, prize, match and game is as it is. Every screen, page and file words it so.

The grounds come from `formats`. Nothing that a bot printed appears, so the class may see it all.
"""
