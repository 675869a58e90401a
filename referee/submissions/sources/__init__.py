"""Splits a download, a mailbox or a folder into submissions. Each kind has a module."""
