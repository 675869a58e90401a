"""The ladder's pages. They show what they are given, and the server decides who gets which."""
