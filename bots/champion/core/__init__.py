"""The part of the champion that numba compiles to machine code. Only `build.py` imports it."""
