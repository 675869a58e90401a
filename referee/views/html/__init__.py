"""Pages: the site for the class, feedback, and the similarity report."""
