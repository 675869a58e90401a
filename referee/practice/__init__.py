"""A student's tools: `new`, `check`, `ask`, a hint, `study` and `analyse`."""
