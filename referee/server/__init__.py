"""`referee serve`: routes, and who may use each. It needs the `server` extra."""
