"""`referee games`: lists the games, or vets one at length."""

from collections.abc import Iterator
from functools import partial
from random import Random
from time import monotonic, process_time
from timeit import repeat
from typing import NamedTuple

from referee.entries.game_files import bookmarks, choose_game
from referee.errors import InputError
from referee.games import AnyGame, GameId, History, find_game
from referee.games.catalogue import OPEN_SPIEL, OWN_GAMES, faults_of, offered
from referee.games.naming import write_parameters
from referee.games.rules import MOST_MOVES
from referee.games.vetting import Findings, vet
from referee.text import counted, one_line

_MOST_SECONDS = 10
_SLOW = 0.005  # seconds


class Listed(NamedTuple):
    name: str
    parameters: str
    about: str


class Vetted(NamedTuple):
    findings: Findings
    example: History  # from the middle of a random game
    advice: list[str]


def list_games() -> Iterator[Listed]:
    for name in dict.fromkeys([*OWN_GAMES, *offered()]):
        try:
            game = find_game(name)
            yield Listed(name, write_parameters(game.parameters), _first_sentence(game))
        except InputError as error:
            yield Listed(name, "", str(error))
    for name, (digest, path) in bookmarks().items():
        try:
            parameters = write_parameters(find_game(str(GameId(name, digest))).parameters)
            yield Listed(name, parameters, f"From {path}")
        except InputError as error:
            yield Listed(name, "", str(error))


def _first_sentence(game: AnyGame) -> str:
    return one_line(game.rules_text.partition("\n\n")[0]).partition(". ")[0].rstrip(".")


def vet_game(text: str, games: int | None) -> Vetted:
    """By default, 1,000 games or as many as there is time for."""
    game, end = choose_game(text), monotonic() + _MOST_SECONDS

    def is_enough(findings: Findings) -> bool:
        return len(findings.lengths) >= (games or 1000) or (not games and monotonic() > end)

    with faults_of(game.name):
        findings, example, random = vet(game, is_enough), History(game), Random(0)
        while not example.is_over:
            example.push_random(random)
        example = History(game, example.played[: len(example.played) // 2])
        example.settle(random)
        return Vetted(findings, example, list(_advice(example, findings)))


def _advice(example: History, findings: Findings) -> Iterator[str]:
    game = example.game
    if game.game_id.name in (*OWN_GAMES, OPEN_SPIEL) and not game.files_digest:
        return
    if findings.has_repeats and not game.has_chance:
        yield (
            f"Positions can repeat, so two bots may play on to the draw at {MOST_MOVES:,} moves. "
            "Count the moves in the position, and end the game sooner."
        )
    if findings.passes and "forced_passes" not in vars(type(game)):
        yield (
            "When a colour moves twice running, the other is said to pass. "
            "If that is an extra turn, set `forced_passes = False`."
        )
    if findings.odd_winners:
        games = counted(findings.odd_winners, "game")
        yield f"In {games}, the winner did not have the higher score. Is `outcome` right?"
    if not game.rules_text:
        yield "Give the class a docstring. It is the rules that students see."
    if not (scene := game.scene(example.position, None)).cells:
        yield "For a picture, write `grid` or `scene`."
        if " object at 0x" in scene.text:
            yield "For text that people can read, give the position a `__str__`."
    elif not findings.has_touches:
        yield "No move names a cell, so each is a button. To let a person click, write `touches`."
    yield from _about_speed(example)
    if game.is_hidden:
        if all(game.observe(example.position, color) is example.position for color in game.colors):
            yield "`observe` gives both colours the whole position, so nothing is hidden."
        if not game.defines("guess"):
            yield "Without `guess`, the built-in bots play at random."
    elif not game.to_wire(example.position):
        yield "The position is not plain data. For bots in other languages, write `to_wire`."
    if not game.can_evaluate:
        yield "With `evaluate` or `tally`, `reference` searches deeper than it can on playouts."


def _about_speed(example: History) -> Iterator[str]:
    game, position = example.game, example.position
    if example.is_over:
        return
    calls = {
        "`legal`": (
            partial(game.legal, position),
            "Write `is_legal` and `is_over`, if those can be quicker.",
        ),
        "`play`": (
            partial(game.play, position, example.legal[0]),
            "Copy only what a move changes.",
        ),
    }
    for method, (call, advice) in calls.items():
        if (seconds := min(repeat(call, number=1, repeat=3, timer=process_time))) > _SLOW:
            yield f"{method} takes {seconds * 1000:,.0f} ms, so bots search little. {advice}"
