"""The instructor's decisions after the start: rulings, late entries and corrections."""
