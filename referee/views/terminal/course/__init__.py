"""What the commands of the course print."""
