"""Who wrote each submission."""
