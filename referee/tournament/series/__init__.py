"""`referee play` and `referee compare`."""
