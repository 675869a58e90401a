"""What a student's tools print."""
