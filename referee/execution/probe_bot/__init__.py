"""The bot that tries the protections. The referee never imports it."""
