"""The games that come with the referee in one file each. Any is a good start for your own."""
