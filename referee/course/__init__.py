"""What a course needs beside the contest: help for students, importing, grades and points."""
