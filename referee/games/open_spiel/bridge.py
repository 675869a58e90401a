"""One of OpenSpiel's games as one of ours.

A move is OpenSpiel's name for an action. Where both players move at once, the first action is
sealed in the position, and OpenSpiel's state learns of it only together with the second. So no
view can show it.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil
from typing import Any

from referee.games.base import Game
from referee.games.catalogue import OPEN_SPIEL
from referee.games.naming import GameId, Parameters
from referee.games.rules import CHANCE, Outcome
from referee.text import one_line, printable

PLAYERS = ("player0", "player1")  # by OpenSpiel's numbers, which its texts use
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class SpielPosition:
    spiel: Any = field(compare=False)  # OpenSpiel's state, which is never changed
    actions: tuple[int, ...] = ()  # all so far, with a sealed one
    is_sealed: bool = False  # the last action waits for the other player's
    before_chance: Any = field(default=None, compare=False)  # the state at the last move

    def __str__(self) -> str:
        return _plain(str(self.spiel))

    def __deepcopy__(self, memo: object) -> "SpielPosition":
        """OpenSpiel's own way loads the game again."""
        return replace(self, spiel=self.spiel.clone())


class SpielGame(Game[SpielPosition]):
    name = OPEN_SPIEL
    forced_passes = False

    def __init__(self) -> None:
        self.spiel: Any  # OpenSpiel's game
        self._named: tuple[SpielPosition | None, dict[str, int]] = None, {}

    def initial(self) -> SpielPosition:
        return SpielPosition(self.spiel.new_initial_state())

    def color_to_move(self, position: SpielPosition) -> str:
        state = position.spiel
        if state.is_terminal() or state.is_simultaneous_node():
            return self.colors[position.is_sealed]
        return CHANCE if state.is_chance_node() else PLAYERS[int(state.current_player())]

    def is_over(self, position: SpielPosition) -> bool:
        return bool(position.spiel.is_terminal())

    def legal(self, position: SpielPosition) -> list[str]:
        return [] if position.spiel.is_chance_node() else list(self._actions(position))

    def chances(self, position: SpielPosition) -> Mapping[str, float]:
        weights = dict(position.spiel.chance_outcomes())
        return {name: weights[n] for name, n in self._actions(position).items() if weights[n]}

    def play(self, position: SpielPosition, move: str) -> SpielPosition:
        state, action = position.spiel, self._actions(position)[move]
        actions = (*position.actions, action)
        if not state.is_simultaneous_node():
            after = state.child(action)
        elif position.is_sealed:
            after = state.clone()
            after.apply_actions(actions[-2:])
        else:
            return SpielPosition(state, actions, is_sealed=True)
        before = position.before_chance if state.is_chance_node() else state
        return SpielPosition(after, actions, False, before if after.is_chance_node() else None)

    def outcome(self, position: SpielPosition) -> Outcome:
        returns = dict(zip(PLAYERS, position.spiel.returns(), strict=True))
        low, high = sorted(returns.values())
        winner = max(returns, key=returns.__getitem__) if high > low else None
        if self.zero_sum:
            return Outcome(winner, {color: round(returns[color]) for color in self.colors})
        is_plain = high == -low and high in (0, 1)
        return Outcome(winner, None, "" if is_plain else f"with returns of {high:g} and {low:g}")

    @cached_property
    def has_chance(self) -> bool:
        return bool(self.spiel.max_chance_outcomes())  # Chess960 says that it is deterministic

    @property
    def game_id(self) -> GameId:
        """Like "openspiel:hex,board_size=5", unless a value needs JSON."""
        written = GameId.of(self.name, "", self.parameters)
        return written._replace(parameters=written.parameters.removeprefix("game="))

    @property
    def rules_text(self) -> str:
        return f"{self.spiel.get_type().long_name}, by the rules of OpenSpiel's {self.title}."

    def _actions(self, position: SpielPosition) -> dict[str, int]:
        """By name. Naming is slow, and the same position is mostly asked for twice running."""
        last, actions = self._named
        if last is not position:
            state, color = position.spiel, self.color_to_move(position)
            player = state.current_player() if color == CHANCE else PLAYERS.index(color)
            numbers = state.legal_actions() if color == CHANCE else state.legal_actions(player)
            actions = _by_name({n: state.action_to_string(player, n) for n in numbers})
            self._named = position, actions
        return actions


class OpenGame(SpielGame):
    def to_wire(self, position: SpielPosition) -> dict[str, Any]:
        return {"position": str(position)}


class HiddenGame(SpielGame):
    def observe(self, position: SpielPosition, color: str) -> str:
        """Many games cannot describe themselves in the middle of a deal."""
        state = position.before_chance if position.spiel.is_chance_node() else position.spiel
        if state is None:
            return ""
        remembers = self.spiel.get_type().provides_information_state_string
        describe = state.information_state_string if remembers else state.observation_string
        return _plain(describe(PLAYERS.index(color)))


def bridged(spiel: Any, parameters: Parameters) -> SpielGame:
    """The parameters begin with `game`, which is OpenSpiel's name for it."""
    kind = spiel.get_type()
    takes_turns = kind.dynamics == kind.Dynamics.SEQUENTIAL
    is_open = takes_turns and kind.information == kind.Information.PERFECT_INFORMATION
    game: SpielGame = OpenGame() if is_open else HiddenGame()
    game.spiel, game.parameters, game.title = spiel, parameters, parameters["game"]
    game.colors = (PLAYERS[1], PLAYERS[0]) if _first_player(spiel) == 1 else PLAYERS
    if kind.utility == kind.Utility.ZERO_SUM and spiel.max_utility() > 1:
        game.zero_sum, game.forfeit_score = True, ceil(spiel.max_utility())
    return game


def _first_player(spiel: Any) -> int:
    """In chess it is player 1. Where chance chooses, it is any."""
    state = spiel.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[0][0])
    return int(state.current_player())


def _by_name(names: Mapping[int, str]) -> dict[str, int]:
    """An action's number is added to a name that is not enough, or that the referee keeps."""
    lines = {number: one_line(name) for number, name in names.items()}
    uses = Counter([*lines.values(), "", "resign"])
    return {(line if uses[line] == 1 else f"{line}({n})"): n for n, line in lines.items()}


def _plain(text: str) -> str:
    return printable(_COLOUR_CODE.sub("", text)).rstrip()
