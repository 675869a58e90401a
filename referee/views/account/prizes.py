"""Who stands on the podium, and why each entry has its prize or none."""

from collections.abc import Callable, Iterator
from itertools import groupby

from referee.text import in_a_row
from referee.tournament import Contest, Standing
from referee.views.wording import Sentence, points


def podium_steps(rows: list[Standing]) -> list[list[Standing]]:
    """One for each of the first three places, with all who share it."""
    best = [row for row in rows if 0 < (row.placing.place or 0) <= 3 and not row.placing.is_void]
    return [list(step) for _, step in groupby(best, key=lambda row: row.placing.place)]


def below_the_podium(rows: list[Standing]) -> list[Standing]:
    """Those with a prize."""
    return [row for row in rows if row.prize and (row.placing.place or 0) > 3]


def why_prizes(
    contest: Contest, rows: list[Standing], name: Callable[[str], str]
) -> Iterator[tuple[str, Sentence]]:
    """With the entry that each sentence is of."""
    prizes, passed_over, contenders = contest.settings.prizes, list[str](), 0
    for row in rows if contest.format.finished and any(prizes) else ():
        entry, share, place = row.entry.id, row.share, row.placing.place
        if share is None:
            if place and not row.placing.is_void:
                yield entry, Sentence(_no_right(row), contenders < len(prizes))
            passed_over.append(entry)
            continue
        contenders += 1
        if not row.prize:
            yield entry, Sentence(f"No prize is left for place {place}.")
            continue
        if is_passed_down := share.first + 1 != place:
            above = passed_over[: (place or 0) - share.first - 1]
            cause = f"{in_a_row(list(map(name, above)))} earn{'' if above[1:] else 's'} none"
            text = f"The prize for place {share.first + 1} passes down, since {cause}"
        if share.among > 1:
            pool = " + ".join(f"{prize:g}" for prize in share.pool)
            split = f"The {share.among} split {pool} equally: {points(row.prize)} each."
            yield entry, Sentence(f"{text}. {split}" if is_passed_down else split, True)
        elif is_passed_down:
            yield entry, Sentence(f"{text}: {points(row.prize)}.", True)
        else:
            yield entry, Sentence(f"Place {place} earns {points(row.prize)}.")


def _no_right(row: Standing) -> str:
    if row.entry.prize:
        return "It never made a legal move, so it earns no prize."
    return f"It {'is a built-in bot, and ' * row.entry.built_in}plays for no prize."
