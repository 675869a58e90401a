"""Built-in bots that are compiled: once a machine, before their first game."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.arena.build import is_built, kept_build
from referee.arena.spec import BotSpec, GameSpec, Limits
from referee.errors import require_extra
from referee.games import DEFAULT_GAME
from referee.tournament.batch import PROBE, play_all
from referee.tournament.executor import Executor
from referee.tournament.programs import describe, take_snapshot
from referee.tournament.settings import Entry
from referee.tournament.snapshots import digest_of


def to_compile(entries: Iterable[Entry]) -> list[Entry]:
    """One from an earlier release, in results that are resumed, is compiled by its first game."""
    compiled = {entry.digest: entry for entry in entries if entry.program.compiler}
    for entry in compiled.values():
        require_extra(entry.source.name, entry.program.compiler, f"The bot {entry.source.name}")
    return [
        entry
        for digest, entry in compiled.items()
        if not is_built(kept_build(digest)) and digest_of(describe(entry.source).files) == digest
    ]


def compile_now(entry: Entry, executor: Executor, limits: Limits) -> None:
    """By a game that its opponent resigns at once, so that it is built as any bot is."""
    with TemporaryDirectory(prefix="referee-") as folder:
        take_snapshot(entry, snapshot := Path(folder, entry.snapshot_name))
        bot = BotSpec(entry.id, entry.name, snapshot, entry.program)
        limits = Limits(move_time=60, sandbox=limits.sandbox)
        play_all(executor, [GameSpec(DEFAULT_GAME, (PROBE, bot), Path(folder), limits=limits)])
