"""From a tournament file, or a folder of bots, and the flags, to a Plan."""
