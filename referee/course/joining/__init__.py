"""`referee join`: takes a seat in a game that another machine hosts."""
