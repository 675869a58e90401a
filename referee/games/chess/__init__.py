"""Chess, by the rules of python-chess."""
