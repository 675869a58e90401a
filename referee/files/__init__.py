"""Reading the files that people write, and writing the ones that they get."""
