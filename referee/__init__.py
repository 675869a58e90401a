"""A referee for class bot contests."""
