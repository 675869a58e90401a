"""What becomes of each team's code when students change teams.

Code stays with its team, and a team goes on with the group that has most of its members. Teams that
join pool their versions. A part that leaves by itself takes a copy. One who leaves for strangers
takes nothing, but falls back on the old team's bot if the new one has none at the deadline.
"""

import math
from dataclasses import dataclass

from referee.ladder.store import LadderStore
from referee.ladder.teams import Member, Team, Version
from referee.text import in_a_row


@dataclass(eq=False)
class Regrouping:
    members: list[Member]
    team: Team | None  # that they go on as; without one, a new team
    copied: list[Team]  # whose versions it gets too

    @property
    def touched(self) -> set[Team]:
        return {member.team for member in self.members if member.team}

    @property
    def owned(self) -> list[Team]:
        return [*filter(None, [self.team]), *self.copied]

    def describe(self, store: LadderStore) -> str:
        """Before it is done."""
        names = in_a_row([member.author.name for member in self.members], 8)
        sentences = [f"A team: {names}." if self.members[1:] else f"Alone: {names}."]
        if with_code := [team.entry for team in self.owned if team.versions]:
            _, best = max(_latest(store, team) for team in self.owned)
            plays = f"version {best.number} of {best.team.entry}" if best else "none of them yet"
            sentences.append(f"They have the versions of {in_a_row(with_code)}, and play {plays}.")
        for member in self.members:
            if (old := member.team) and old.versions and old not in self.owned:
                name = member.author.name
                sentences.append(f"{name} loses the code of {old.entry}.")
                if (last := _latest(store, old)[1]) and not with_code:
                    sentences.append(
                        f"If this team has no bot at the deadline, {name} alone enters with "
                        f"version {last.number} of that."
                    )
        return " ".join(sentences)


def plan_regrouping(store: LadderStore, groups: list[list[Member]]) -> list[Regrouping]:
    """For the groups that are not a team already. Those who are in none stay where they are."""
    group_of = {member: group for group in groups for member in group}

    def heir(team: Team) -> list[Member] | None:
        theirs = [group_of[member] for member in team.members if member in group_of]
        if len(theirs) < len(team.members):  # someone stays, and has not agreed to strangers
            theirs = [group for group in theirs if _is_within(group, team)]
        return max(theirs, key=lambda g: (theirs.count(g), _is_within(g, team)), default=None)

    changes = []
    for group in filter(None, groups):
        teams = list(dict.fromkeys(member.team for member in group if member.team))
        owned = [team for team in teams if heir(team) is group]
        owned.sort(key=lambda team: (_latest(store, team)[0], len(team.versions)), reverse=True)
        if not owned:
            changes.append(Regrouping(group, None, teams if len(teams) == 1 else []))
        elif owned != teams or teams[1:]:
            changes.append(Regrouping(group, owned[0], owned[1:]))
    return changes


def _is_within(group: list[Member], team: Team) -> bool:
    return all(member.team is team for member in group)


def _latest(store: LadderStore, team: Team) -> tuple[tuple[float, int], Version | None]:
    """Its working version, behind what to sort such versions by."""
    version = store.entry_at(team, math.inf)
    at = next((at for each, at in store.choices(team) if each is version), -math.inf)
    return (at, team.id), version
