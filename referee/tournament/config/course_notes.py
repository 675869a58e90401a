"""What the instructor should know of how a course fits its entries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from referee.arena import CourseEnvironment
from referee.entries import Entry
from referee.text import one_line


def course_notes(entries: Sequence[Entry], environment: CourseEnvironment | None) -> Iterator[str]:
    on_handout = [entry for entry in entries if entry.course and entry.course.starter]
    edited = {entry.id: entry.edited for entry in on_handout}
    usual = Counter(name for names in edited.values() for name in names).most_common(1)
    for name, count in usual:
        if len(edited) / 2 < count < len(edited):
            others = ", ".join(entry for entry, names in edited.items() if name not in names)
            yield f"Most entries have their own {name}. These get the handout's: {one_line(others)}"
    sources = [entry.source.resolve() for entry in entries if not entry.built_in]
    for path in environment.read if environment else ():
        if any(Path(path) in source.parents for source in sources):
            yield (
                f"`read` under [course] has {path}, which holds entries. They are hidden from "
                "bots, but any other copy there, such as a download, is not."
            )
