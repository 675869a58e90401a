"""What a class hands in: `import` makes entries of it, and `similar` finds the copies."""
