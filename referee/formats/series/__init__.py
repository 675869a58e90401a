"""Games between bots for no prize, and what they say of their strength."""
