"""Results as files for other programs: JSON, CSV, game files and Markdown."""
