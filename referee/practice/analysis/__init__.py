"""`referee analyse`: where a game was won and lost."""
