"""From a path or a name to an Entry, and the snapshot that it plays from."""
