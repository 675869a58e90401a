"""Lets the game that a results folder or a ladder brings run here, when the user says so."""

from contextlib import closing
from pathlib import Path

from referee.entries import list_files
from referee.entries.game_files import COPY, add_to_library, keep_copy
from referee.ladder.store import LadderStore, is_ladder
from referee.tournament import Store
from referee.tournament.results.folders import is_results


def trust_game_in(folder: Path) -> str | None:
    """Only the copy that the user could read. Returns its id; None for any other folder."""
    if not (is_ladder(folder) or is_results(folder)):
        return None
    if (folder / COPY).is_dir():
        add_to_library(list_files(folder / COPY))
    if is_results(folder):
        with Store(folder) as store:
            return store.settings.game
    with closing(LadderStore(folder)) as ladder:
        ladder.require_trust()
        keep_copy(ladder.game, folder)  # a backup has only the database
        return str(ladder.game)
