from typing import NamedTuple

from referee.games import CHANCE, Game, Outcome

CARDS = "ace", "deuce", "trey", "cater", "cinque"


class Table(NamedTuple):
    cards: tuple = ()
    bids: tuple = ()
    hand: int = 0
    won: int = 0  # by north


class HighCard(Game):
    """Hidden cards that are never shown, sealed bids, many hands, and every default."""

    name = "high-card"
    colors = ("north", "south")
    parameters = {"hands": 3}
    forced_passes = False
    zero_sum = True
    forfeit_score = 100

    def initial(self):
        return Table()

    def color_to_move(self, position):
        return self.colors[len(position.bids)] if position.cards else CHANCE

    def chances(self, position):
        return {f"{one} {other}": 1 for one in CARDS for other in CARDS if one != other}

    def is_over(self, position):
        return position.hand == self.hands

    def legal(self, position):
        return [] if self.is_over(position) else ["low", "high"]

    def play(self, position, move):
        if not position.cards:
            return position._replace(cards=tuple(move.split()))
        if not position.bids:
            return position._replace(bids=(move,))
        north, south = map(CARDS.index, position.cards)
        stake = 1 + [*position.bids, move].count("high")
        return Table(hand=position.hand + 1, won=position.won + stake * (1, -1)[north < south])

    def observe(self, position, color):
        return {"card": position.cards and position.cards[self.colors.index(color)]}

    def outcome(self, position):
        score = {"north": position.won, "south": -position.won}
        return Outcome(max(score, key=score.get) if position.won else None, score)
