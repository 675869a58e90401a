"""Why a match went as it did."""

from referee.formats import Decider, Match, Trial
from referee.text import counted, halves, score_line
from referee.tournament import Contest, GameSummary
from referee.views.clipping import clip_name
from referee.views.wording import keeps_score, score_name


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
    score = f"{score_line(match.score[side], match.score[1 - side])} on {score_name(contest.game)}"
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


def tie_break_of(contest: Contest, match: Match) -> str:
    """In two or three words; nothing if the match needed none."""
    by_rule = {
        Decider.SCORE: f"on {score_name(contest.game)}",
        Decider.EXTRA_PAIRS: "after extra pairs",
        Decider.LOT: "by lot",
    }
    return by_rule.get(match.decided_by, "") if match.decided_by else ""


def match_decided_by(contest: Contest, game: GameSummary) -> Match | None:
    """The match that this game decided, if it did."""
    if contest.is_superseded(game.id):
        return None
    match = contest.format.match(game.result.fixture.match)
    is_last = next(reversed(match.results)) == game.result.fixture.number
    return match if match.decided_by and is_last else None


def why_match(contest: Contest, match: Match) -> str:
    """Its result, and what more there is to say of byes, walkovers and void entries."""
    said = [f"{match_result(contest, match)}."]
    if isinstance(match, Trial):
        said.append("With no opponent left, it had to show against itself that it can play.")
    elif match.decided_by is Decider.WALKOVER:
        said.append("Any opponent was void or disqualified.")
    if points := free_points(contest, match):
        said.append(f"That is worth {points} points.")
    if match.void:
        names = " and ".join(map(contest.name, match.void))
        said.append(f"{names} failed in every game, without a legal move.")
    return " ".join(said)


def free_points(contest: Contest, match: Match) -> int:
    """For a bye or a walkover in a league."""
    is_in_league = contest.league and match.id.startswith(contest.league.group)
    return match.games_planned if is_in_league and match.winner and not match.results else 0
