"""One game: the bots' processes, the clock, the sandbox and the verdict."""
