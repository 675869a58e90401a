"""What `import`, `similar`, `grade` and `points` print."""
