"""Lets the game that a results folder or a ladder brings run here, when the user says so."""

from contextlib import closing
from pathlib import Path

from referee.entries import list_files
from referee.entries.game_files import COPY, add_to_library, keep_copy
from referee.ladder.store import LadderStore, is_ladder
from referee.tournament import Store
from referee.tournament.results.folders import is_results


def trust_game_in(folder: Path) -> str | None:
    """Returns its id; None if this is neither kind of folder."""
    if is_ladder(folder):
        with closing(LadderStore(folder)) as ladder:
            for files in ladder.game_versions().values():
                add_to_library(files)
            keep_copy(ladder.game, folder)  # a backup has only the database
            return str(ladder.game)
    if not is_results(folder):
        return None
    if (folder / COPY).is_dir():
        add_to_library(list_files(folder / COPY))
    with Store(folder) as store:
        return store.settings.game
