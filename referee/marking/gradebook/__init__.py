"""Puts the points of a contest into the grade sheet of a course site."""
