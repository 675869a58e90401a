"""Results in words. Nothing that a bot printed appears here, so all of it may be shown in class."""

from referee.arena.spec import Limits
from referee.arena.verdicts import WHAT_IT_DID
from referee.formats.base import Placing
from referee.formats.match import Decider, Fixture, Match
from referee.games import AnyGame
from referee.text import counted, halves
from referee.tournament.contest import Contest, Standing, Tally
from referee.tournament.results.stored_game import GameSummary
from referee.views.clipping import clip_name


def prize(row: Standing) -> str:
    each = " each" if len(row.entry.authors) > 1 else ""
    return f"{round(row.prize, 2):g} point{'' if row.prize == 1 else 's'}{each}"


def place(placing: Placing) -> str:
    """During a league, its rank so far."""
    return str(placing.place or placing.rank or "·")


def game_title(contest: Contest, fixture: Fixture) -> str:
    return f"{contest.title(fixture.match)}, game {fixture.number + 1}"


def keeps_score(game: AnyGame) -> bool:
    return game.forfeit_score is not None


def tie_break(contest: Contest) -> str:
    """The name of the figure that separates entries with equal points in a league."""
    has_score = keeps_score(contest.game)
    if contest.settings.league_format == "swiss":
        return contest.settings.tie_break.capitalize() if has_score else "Buchholz"
    return contest.game.score_unit.capitalize() if has_score else "Sonneborn-Berger"


def quarters(value: float) -> str:
    """For a tie-break, which may count half of an opponent's half point."""
    quarter = {0.25: "¼", 0.75: "¾"}.get(value % 1)
    return f"{int(value) or ''}{quarter}" if quarter else halves(value)


def record(tally: Tally) -> str:
    return f"{tally.wins}-{tally.draws}-{tally.losses}"


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(5, 5 * round(seconds / 5))} s"
    minutes = round(seconds / 60)
    if minutes >= 600:
        return f"{round(minutes / 60):,} h"
    return f"{minutes} min" if minutes < 100 else f"{minutes // 60} h {minutes % 60} min"


def game_result(contest: Contest, game: GameSummary, name_width: int = 250) -> str:
    result = game.result
    names = [clip_name(contest.name(entry), name_width) for entry in result.fixture[2:]]
    if all(game.at_fault):
        return f"Neither {names[0]} nor {names[1]} started"
    winner = int(result.points[1] > result.points[0])
    if any(game.at_fault):
        return f"{names[1 - winner]} {WHAT_IT_DID[game.ending]}; {names[winner]} won"
    score = f" {max(result.score)}-{min(result.score)}" if any(result.score) else ""
    verb = "drew with" if result.points[0] == result.points[1] else "beat"
    return f"{names[winner]} {verb} {names[1 - winner]}{score} {game.reason}".rstrip()


def match_result(contest: Contest, match: Match, name_width: int = 250) -> str:
    """Who won a decided match, and by which rule."""
    names = [clip_name(contest.name(e), name_width) if e else "" for e in match.entries]
    present = list(dict.fromkeys(filter(None, names)))
    if match.decided_by is Decider.VOID:
        verb = "are" if len(present) == 2 else "is"
        return f"{' and '.join(present)} {verb} void" if present else "No entry got this far"
    if match.decided_by in (Decider.BYE, Decider.WALKOVER):
        return f"{present[0]} has a {match.decided_by}"
    side = match.entries.index(match.winner) if match.winner else 0
    tally = f"{halves(match.points[side])}-{halves(match.points[1 - side])}"
    score = f"{match.score[side]}-{match.score[1 - side]} on {contest.game.score_unit}"
    if not match.winner:
        return f"{names[0]} and {names[1]} ended level, {tally}"
    won = f"{names[side]} beat {names[1 - side]}"
    extra = counted(match.games_planned // 2 - contest.settings.pairs, "extra pair")
    if match.decided_by is Decider.LOT:
        level = f"{tally} and {score}" if keeps_score(contest.game) else tally
        return f"{won} by lot, level at {level} after {extra}"
    margin = f"{score}, level at {tally}" if match.points[0] == match.points[1] else tally
    return f"{won} {margin}" + (
        f", after {extra}" if match.decided_by is Decider.EXTRA_PAIRS else ""
    )


def match_decided_by(contest: Contest, game: GameSummary) -> Match | None:
    """The match that this game decided, if it did."""
    if contest.is_superseded(game.id):
        return None
    match = contest.format.match(game.result.fixture.match)
    is_last = next(reversed(match.results)) == game.result.fixture.number
    return match if match.decided_by and is_last else None


def time_control(limits: Limits) -> str:
    bank = f" and a bank of {limits.bank:g} s" if limits.bank else ""
    return f"{limits.move_time:g} s a move{bank}{', with carry-over' * limits.carry_over}"


def clock_face(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds < 60 else f"{seconds // 60:.0f}:{int(seconds % 60):02}"
