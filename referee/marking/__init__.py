"""From games to marks: `grade` gives them, and `points` fills them into a gradebook."""
