"""What `referee games` shows."""

import re
from collections.abc import Iterable

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from referee.games.naming import write_parameters
from referee.practice.games import Listed, Vetted
from referee.text import counted, in_a_row, one_line, printable, quoted
from referee.views.terminal.console import print_text
from referee.views.terminal.position import position_lines, print_lines
from referee.views.terminal.styles import BOLD


def print_games(games: Iterable[Listed], console: Console) -> None:
    table = Table("Game", "Parameters", Column(overflow="fold"), box=None, pad_edge=False)
    for game in games:
        parameters = one_line(game.parameters).replace(",", ", ")
        table.add_row(Text(one_line(game.name), BOLD), Text(parameters), Text(one_line(game.about)))
    console.print(table)
    console.print("\nTo see one: referee games kalah:pits=7")
    console.print("For OpenSpiel's: referee games openspiel:kuhn_poker")
    console.print("To make one: referee new NAME --as-game")


def print_vetted(vetted: Vetted, typed: str | None, console: Console) -> None:
    (findings, example, advice), game = vetted, vetted.example.game
    parameters = write_parameters(game.parameters)
    print_text(console, f"{game.name}:{parameters}".rstrip(":"), "bold")
    for paragraph in filter(None, game.rules_text.split("\n\n")):
        is_prose = not re.search(r"(?m)^\W", paragraph)  # a list or a picture keeps its lines
        console.print(
            Text(one_line(paragraph, 10_000) if is_prose else printable(paragraph)), end="\n\n"
        )
    print_lines(position_lines(example, dict.fromkeys(game.colors, ""), console), console)
    if example.legal:
        print_text(console, f"Legal here: {one_line(example.legal_in_brief, 140)}")
    lengths = findings.lengths
    span = " to ".join(f"{length:,}" for length in sorted({min(lengths), max(lengths)}))
    share = {winner: count / len(lengths) for winner, count in findings.winners.items()}
    shares = [f"{color} won {share.get(color, 0):.0%}" for color in game.colors]
    shares += [f"{share[None]:.0%} were drawn"] if None in share else []
    console.print()
    print_text(console, f"No fault was found in {counted(len(lengths), 'random game')}.", "green")
    print_text(console, f"Of those, {in_a_row(shares)}.")
    print_text(
        console,
        f"They took {span} moves, with up to {findings.most_legal:,} to choose from.",
    )
    for sentence in advice:
        print_text(console, f"- {sentence}")
    if typed:
        console.print()
        command = quoted("referee", "play", "human", "reference", "--game", typed)
        print_text(console, f"To play it: {command}")
