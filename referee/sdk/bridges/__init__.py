"""Bridges: each runs an engine that speaks another protocol, and plays its moves."""
