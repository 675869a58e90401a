"""The parts of scripts/train-champion. They need bots/champion on the path."""
