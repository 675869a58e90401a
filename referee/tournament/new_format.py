"""A format with no games yet, from a contest's settings and its entries."""

from referee.formats import Format, Pairing
from referee.formats.lots import shuffled
from referee.formats.match import FormatOptions
from referee.formats.pairing import Pairer, best_pairs
from referee.games import find_game
from referee.tournament.results.apply_rulings import CurrentEntries
from referee.tournament.settings import Settings


def new_format(
    settings: Settings,
    current: CurrentEntries,
    kept: tuple[Pairing, ...] = (),
    pair: Pairer = best_pairs,
) -> Format:
    game = find_game(settings.game)
    rules = FormatOptions(
        seed=settings.seed,
        pairs=settings.pairs,
        extra_pairs=settings.extra_pairs,
        disqualified=frozenset(current.disqualified),
        pair=pair,
        kept=kept,
        rounds=settings.rounds,
        tie_break=settings.tie_break,
        league=settings.league,
        top=settings.top,
        full_score=0 if game.zero_sum else game.forfeit_score or 0,
        is_zero_sum=game.zero_sum,
        games=settings.games,
        margin=settings.margin,
        benchmarks=tuple(benchmark.entry for benchmark in settings.benchmarks),
    )
    listed = [entry.id for entry in current.entries.values() if not entry.is_late]
    late = [entry.id for entry in current.entries.values() if entry.is_late]  # seeded last
    is_drawn = settings.seeding == "random" and settings.kind.has_podium
    return settings.kind((shuffled(listed, settings.seed) if is_drawn else listed) + late, rules)
