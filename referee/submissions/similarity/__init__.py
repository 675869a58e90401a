"""Which entries are alike, in their source and in their moves? It advises, and never rules."""
