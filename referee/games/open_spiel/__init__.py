"""OpenSpiel's games for two, as "openspiel:NAME,key=value". It needs the extra `openspiel`."""

from referee.games.open_spiel.choosing import games_for_two, load

__all__ = ["games_for_two", "load"]
