"""Decides what becomes of each bot folder, and leaves the instructor's changes alone."""

from referee.submissions.importing.ledger import Written, losses
from referee.submissions.importing.naming import has_author_of, keys_of, known_as, name_folders
from referee.submissions.importing.workspace import ASIDE, BOTS, Workspace, digest_at
from referee.submissions.submission import ImportStatus, Submission

REPORT = "import-report.txt"


class Destination:
    def __init__(self, workspace: Workspace) -> None:
        self.folder, self.changes = workspace.folder, list[str]()
        self._workspace, self._entries = workspace, workspace.ledger.entries

    def write(self, chosen: list[Submission], submissions: list[Submission]) -> None:
        is_again = bool(self._entries)
        name_folders(chosen, self._entries)
        for submission in chosen:
            self._place(submission, is_again)
        self._review_others(chosen, submissions)
        self._workspace.commit()

    def _place(self, submission: Submission, is_again: bool) -> None:
        assert submission.staged
        name, shown = submission.entry, f"{BOTS}/{submission.entry}"
        target, old = self.folder / shown, self._entries.get(name)
        old = None if old and old.is_withdrawn else old
        new = Written(
            keys=keys_of(submission),
            digest=digest_at(submission.staged) or "",
            code=submission.digest,
            time=submission.time,
        )
        present, deadline = digest_at(target), submission.deadline
        is_older = old and old.time and new.time and new.time < old.time <= (deadline or old.time)
        if present == new.digest:
            self._entries[name] = new
        elif present != (old.digest if old else None):
            change = f"Kept your changes to {shown}" if present else f"{shown} stays removed"
            if not old or old.digest != new.digest:
                change += f". What is now handed in differs, and is in {ASIDE}/{name}"
                if digest_at(self.folder / ASIDE / name) != new.digest:
                    self._workspace.put_aside(name, submission.staged)
            self.changes.append(f"{change}.")
            new.digest = old.digest if old else ""
            self._entries[name] = new
        elif is_older and not submission.is_the_last_word:
            self.changes.append(f"Kept {shown}, which is later than what this source has.")
        else:  # no change of the instructor's is in it
            lost = losses(target, submission.authors) if present else ""
            self._workspace.put(name, submission.staged, new)
            if is_again:
                self.changes.append(f"{'Updated' if present else 'Added'} {shown}.{lost}")

    def _review_others(self, chosen: list[Submission], submissions: list[Submission]) -> None:
        """Folders from an earlier import, for which this one has no entry."""
        placed = {submission.entry for submission in chosen}
        joined = {
            key: each
            for each in submissions
            if each.rival and each.status is not ImportStatus.NOT_UNDERSTOOD
            for key in known_as(each)
        }
        late = {
            key: each
            for each in submissions
            if each.status in (ImportStatus.LATE, ImportStatus.LEFT_OUT)
            for key in keys_of(each)
        }
        for name, old in self._entries.items():
            shown, why = f"{BOTS}/{name}", ""
            if name in placed or not (self.folder / shown).exists():
                continue
            for key in old.keys:
                if (now := joined.get(key)) and now.rival and has_author_of(now, old, key):
                    why = f"its author is now in {BOTS}/{now.rival.entry}"
                elif key in late and late[key].status is ImportStatus.LEFT_OUT:
                    why = late[key].reason
                elif key in late and (late[key].time, late[key].digest) == (old.time, old.code):
                    why = "it is late"
            if not why:
                self.changes.append(f"Kept {shown}, from an earlier import.")
            elif old.is_withdrawn or digest_at(self.folder / shown) != old.digest:
                self.changes.append(f"Kept your changes to {shown}, but {why}: it still plays.")
            else:
                lost = losses(self.folder / shown, [a for each in chosen for a in each.authors])
                self._workspace.withdraw(name)
                self.changes.append(f"Moved {shown} to {ASIDE}/{name}, since {why}.{lost}")
