"""Plays random games by a game's own rules, so that a slip in them is never blamed on a bot."""

from referee.games.vetting.declared import vet_class
from referee.games.vetting.playing import Findings, vet

__all__ = ["Findings", "vet", "vet_class"]
