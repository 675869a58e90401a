"""Helping a student: a new bot, its check, and its depth study."""
