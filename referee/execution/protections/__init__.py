"""What this machine's sandbox really enforces, and why the rest fails."""
