"""Whether the two games of each stored pair were played on one machine."""

from referee.tournament.store import Store


def split_pairs(store: Store) -> int:
    if not any("machines" in run for run in store.runs()):
        return 0
    halves: dict[tuple[str, int, frozenset[str]], dict[int, str]] = {}
    for game in store.games():  # a game that a ruling had played again takes the old one's place
        match, number, *entries = game.fixture
        pair = halves.setdefault((match, number // 2, frozenset(entries)), {})
        pair[number] = game.record.machine
    return sum(len(set(pair.values())) > 1 for pair in halves.values())
