"""Tournaments whose games are made up, so that thousands can be played in a moment."""

import random
from pathlib import Path

from referee.arena.record import Ending
from referee.arena.spec import Program
from referee.entries.entry import Entry
from referee.formats.lots import draw
from referee.formats.match import GameResult
from referee.tournament.contest import Contest
from referee.tournament.results.apply_rulings import Ruling, pairings_to_keep
from referee.tournament.results.stored_game import GameSummary
from referee.tournament.settings import Settings


def entry(entry_id, digest="first"):
    return Entry(entry_id, entry_id, digest, Program(), {}, (), True, Path(), built_in=True)


class MemoryStore:
    """As much of a store as a Contest reads."""

    folder = Path("nowhere")

    def __init__(self, settings, entries):
        self.settings, self.entries = settings, entries
        self.stored, self.made = [], []

    def rulings(self, after=0):
        return self.made[after:]

    def summaries(self, after=0):
        return self.stored[after:]


class Simulation:
    def __init__(self, size, luck=0, broken=0.0, names=None, **settings):
        """A game's result follows from `luck`, its place and its two bots, as real ones' do."""
        entries = tuple(entry(names(n) if names else f"e{n}") for n in range(size))
        settings = {"prizes": (15, 10, 5), "extra_pairs": 1, **settings}
        self.store = MemoryStore(Settings("Simulated", **settings), entries)
        self.contest = Contest(self.store)
        self._luck, self._broken = luck, broken

    def is_broken(self, entry_id):
        return draw(self._luck, self._bot(entry_id)) < self._broken * 2**31

    def result(self, fixture):
        failed = tuple(map(self.is_broken, fixture[2:]))
        roll = draw(self._luck, fixture, *map(self._bot, fixture[2:]))
        discs = (0, 20, 32, 32, 44, 64)[roll % 6]
        if any(failed):
            points = tuple(int(not one) for one in failed)
            return GameResult(fixture, points, tuple(64 * point for point in points), failed)
        point = (discs > 32) + (discs == 32) / 2
        return GameResult(fixture, (point, 1 - point), (discs, 64 - discs), failed)

    def begin(self, fixture):
        return self.result(fixture), len(self.store.made)

    def finish(self, result, rulings):
        failed = result.failed_unmoved
        ending = Ending.NO_START if any(failed) else Ending.FINISHED
        moved = (not any(failed),) * 2
        game = GameSummary(len(self.store.stored) + 1, result, ending, failed, moved, rulings)
        self.store.stored.append(game)
        self.contest.refresh()

    def play(self, order=0, games=10**9, jobs=8):
        """Games finish in a random order. Returns those still under way."""
        dice, under_way = random.Random(order), {}
        while games and not self.contest.format.finished:
            for fixture in self.contest.format.due():
                if len(under_way) == jobs:
                    break
                if fixture not in under_way:
                    under_way[fixture] = self.begin(fixture)
            self.finish(*under_way.pop(dice.choice(list(under_way))))
            games -= 1
        return list(under_way.values())

    def rule(self, kind, entry_id, digest="second"):
        kept = pairings_to_keep(kind, entry_id, self.contest.format.pairings())
        bot = entry(entry_id, digest) if kind == "replace" else None
        self.store.made.append(Ruling(kind, entry_id, "", "", bot, kept))
        self.contest.refresh()

    def _bot(self, entry_id):
        return entry_id, self.contest.entries[entry_id].digest
