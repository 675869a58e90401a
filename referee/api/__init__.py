"""What `import referee` offers: the same work as the commands, with values for an answer."""
