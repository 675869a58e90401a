"""`referee grade`: every entry against the same benchmark bots."""
