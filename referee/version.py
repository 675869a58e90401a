"""Each release raises this, and each run stores it."""

__version__ = "0.3.0"
