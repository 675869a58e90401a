from itertools import permutations
from random import Random
from typing import Any, NamedTuple

from referee.games import CHANCE, Cell, CellId, Game, Outcome, Piece, Scene

RANKS = "JQK"
SUITS = {"s": "♠", "h": "♥"}
DECK = [rank + suit for rank in RANKS for suit in SUITS]
DEALS = {" ".join(["deal", *cards]): 1 for cards in permutations(DECK, 3)}
RAISES = 2, 4  # chips, in each round
MOST_RAISES = 2  # in a round
UNSEEN = ""


class Hand(NamedTuple):
    cards: tuple[str, ...] = (UNSEEN,) * 3  # red's, blue's and the public one
    bets: tuple[tuple[str, ...], ...] = ()  # the moves of each round that has begun
    stakes: tuple[int, ...] = (0, 0)  # red's and blue's
    to_move: str | None = None  # None once it has ended

    @property
    def is_shown_down(self) -> bool:
        return bool(self.bets) and not self.to_move and self.bets[-1][-1] != "fold"

    @property
    def best_card(self) -> int:
        """1 if red has it, -1 if blue has it, and 0 for a tie."""
        red, blue = ((c[0] == self.cards[2][0], RANKS.index(c[0])) for c in self.cards[:2])
        return (red > blue) - (red < blue)

    def cards_seen_from(self, seat: int) -> list[str]:
        shown = [self.is_shown_down or seat == owner for owner in (0, 1)] + [len(self.bets) > 1]
        return [card if shown[n] else UNSEEN for n, card in enumerate(self.cards)]


class Table(NamedTuple):
    number: int = 0  # of the hand, from 1
    won: int = 0  # by red, and so lost by blue
    hand: Hand = Hand()
    last: Hand = Hand()


class Leduc(Game[Table]):
    """Poker with six cards, for chips. Whoever is ahead after `hands` hands wins.

    The deck is `Js Jh Qs Qh Ks Kh`. In each hand, both players stake 1 chip and get one card. They
    bet, a public card is turned up, and they bet again. A pair with the public card wins, or else
    the higher rank. Red bets first in both rounds of the odd hands, and Blue in the even ones.

    A move is `fold`, `call` or `raise`. To check, `call`. You may fold only to a raise. A raise is
    2 chips in the first round and 4 in the second, and a round has two at most. After a fold, no
    card is shown.

    In a view, `card`, `rival` and `public` are cards, or empty text if you have not seen them. Each
    round has a list of moves in `bets`. The pot is `stake` and `rival_stake`. Those six are also in
    the map `last`, for the hand before. `hand` counts from 1, and `chips` is what you have won.
    """

    name = "leduc"
    title = "Leduc poker"
    colors = ("red", "blue")
    parameters = {"hands": 20}
    hands: int
    forced_passes = False
    zero_sum = True
    score_unit = "chips"
    move_form = 'as "fold", "call" or "raise"'

    def __init__(self) -> None:
        if not 1 <= self.hands <= 2000:
            raise ValueError("`hands` must be from 1 to 2000.")
        self.forfeit_score = self.hands * (1 + MOST_RAISES * sum(RAISES))  # all that can be lost
        self.typical_plies = self.hands * 5

    def initial(self) -> Table:
        return Table()

    def color_to_move(self, position: Table) -> str:
        return position.hand.to_move or (CHANCE if position.number < self.hands else "red")

    def chances(self, position: Table) -> dict[str, int]:
        """One event deals all three cards, so that the betting cannot change the later deals."""
        return dict(DEALS)

    def legal(self, position: Table) -> list[str]:
        if not position.hand.to_move:
            return []
        raises = position.hand.bets[-1].count("raise")
        return ["fold"] * (raises > 0) + ["call"] + ["raise"] * (raises < MOST_RAISES)

    def play(self, position: Table, move: str) -> Table:
        number, won, hand, last = position
        if not hand.to_move:
            dealt = Hand(tuple(move.split()[1:]), ((),), (1, 1), self.colors[number % 2])
            return Table(number + 1, won, dealt, hand)

        seat, stakes = self.colors.index(hand.to_move), list(hand.stakes)
        bets = (*hand.bets[:-1], (*hand.bets[-1], move))
        to_move: str | None = self.other(hand.to_move)
        if move != "fold":
            stakes[seat] = max(stakes) + (RAISES[len(bets) - 1] if move == "raise" else 0)
        ends_round = move == "call" and len(bets[-1]) > 1
        if move == "fold":
            won, to_move = won + (stakes[1] if seat else -stakes[0]), None
        elif ends_round and len(bets) == 1:
            bets, to_move = (*bets, ()), self.colors[(number - 1) % 2]
        elif ends_round:
            won, to_move = won + hand.best_card * stakes[0], None
        return Table(number, won, Hand(hand.cards, bets, tuple(stakes), to_move), last)

    def tally(self, position: Table) -> dict[str, int]:
        return {"red": position.won, "blue": -position.won}

    def outcome(self, position: Table) -> Outcome:
        won = position.won
        return Outcome("red" if won > 0 else "blue" if won else None, self.tally(position))

    def observe(self, position: Table, color: str) -> dict[str, Any]:
        me = self.colors.index(color)

        def known(hand: Hand) -> dict[str, Any]:
            cards, stakes = hand.cards_seen_from(me), hand.stakes
            seen = {"card": cards[me], "rival": cards[1 - me], "public": cards[2]}
            return seen | {"bets": hand.bets, "stake": stakes[me], "rival_stake": stakes[1 - me]}

        score = {"hand": position.number, "chips": self.tally(position)[color]}
        return score | known(position.hand) | {"last": known(position.last)}

    def seen_as(self, position: Table, move: str, color: str) -> str:
        """Every bet is public. A deal, or a call that turns up cards, tells just those cards."""
        me, after = self.colors.index(color), self.play(position, move).hand
        if not position.hand.to_move:
            return f"deal {after.cards[me]}"
        if after.is_shown_down:
            return f"call, red shows {after.cards[0]}, blue shows {after.cards[1]}"
        return move if after.bets[-1] else f"call, public {after.cards[2]}"

    def guess(self, view: Any, color: str, random: Random) -> Table:
        def hand_in(known: Any, rival: str, public: str, to_move: str | None) -> Hand:
            cards, stakes = (known["card"], rival), (known["stake"], known["rival_stake"])
            if color == "blue":
                cards, stakes = cards[::-1], stakes[::-1]
            return Hand((*cards, public), tuple(map(tuple, known["bets"])), stakes, to_move)

        unseen = random.sample([c for c in DECK if c not in (view["card"], view["public"])], 2)
        hand, last = hand_in(view, unseen[0], view["public"] or unseen[1], color), view["last"]
        won = view["chips"] if color == "red" else -view["chips"]
        return Table(view["hand"], won, hand, hand_in(last, last["rival"], last["public"], None))

    def evaluate(self, position: Table, color: str) -> float:
        """The chips won, if the hand in play were called down from here."""
        hand = position.hand
        won = position.won + (hand.best_card * max(hand.stakes) if hand.to_move else 0)
        return won if color == "red" else -won

    def explain_illegal(self, position: Table, move: str) -> str:
        return {
            "fold": "You may fold only to a raise. To check, `call`.",
            "raise": "A round has two raises at most.",
        }.get(move, "To check, `call`. To bet, `raise`.")

    def scene(self, position: Table, viewer: str | None) -> Scene:
        """The hand in play with its stakes, and on the right the hand before."""
        cells, pieces = [], []
        for name, hand, column in ("hand", position.hand, 1), ("last", position.last, 4):
            cards = hand.cards_seen_from(self.colors.index(viewer)) if viewer else hand.cards
            for whose, row, card in zip((*self.colors, "public"), (2, 0, 1), cards, strict=True):
                tint, label = ("light", "") if row == 1 else (whose, name)
                cells.append(cell := Cell(f"{name} {whose}", (row, column), "card", tint, label))
                if hand.bets:
                    face = card and card[0] + SUITS[card[1]]
                    pieces.append(Piece(cell.id, kind="tile", text=face, face_down=not card))
        for color, row, stake in zip(self.colors, (2, 0), position.hand.stakes, strict=True):
            cells.append(Cell(f"{color} stake", (row, 2), "pit", color, "stake"))
            pieces.append(Piece(f"{color} stake", kind="seed", count=stake))
        # A player's screen has no tally, since in some games that would give a secret away.
        notes = {viewer: self.tally_in_words(self.tally(position)[viewer])} if viewer else {}
        notes[self.other(viewer or "blue")] = f"hand {position.number} of {self.hands}"
        return Scene(cells, pieces, notes=notes, ground="felt", has_sides=True)

    def touches(self, position: Table, move: str) -> list[CellId]:
        return []
