"""Tells a fault of the course from a fault of a student, before it costs anyone a game.

Where an error is raised proves nothing: an adapter fails on a student's bad answer, and a student's
code on an adapter's bad question. So other code is put in the bot's place: the handout, and then
each other entry. If any of them copes, the fault is the student's. If none does, and they fail
alike or the error is in the adapter, it is the course's.
"""

import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from referee.arena import NOBODY, BotGame, BotSpec, Ending, GameRecord, GameSpec
from referee.arena.traces import TRACEBACK, cause_of_exit, first_error, whereabouts
from referee.entries import Entry, EntryTable, Located, take_snapshot
from referee.entries.make_entries import make_entries
from referee.entries.own_files import adapters_files, own_files
from referee.errors import CourseError, InputError
from referee.execution import Games, Trial, ask
from referee.reporter import Reporter
from referee.tournament.settings import Plan
from referee.tournament.workbench import open_workbench

_ERRORS = (Ending.NO_START, Ending.CRASH)
_DOUBTFUL = (*_ERRORS, Ending.ILLEGAL_MOVE, Ending.TIMEOUT)
_HANDOUT = "the handout"  # as an id
_FILE = re.compile(r"(?:\./)?([^\s:]+):\d+")


class Fault(NamedTuple):
    entry: Entry
    spec: GameSpec
    record: GameRecord
    color: str

    @property
    def bot(self) -> BotSpec:
        return self.spec.bots[[*self.record.players].index(self.color)]

    @property
    def file(self) -> str:
        """Where it went wrong, as far as its output tells."""
        return _file_in(BotGame(self.record, self.color).trace)

    @property
    def adapters_error(self) -> str:
        """Not always the last one: the student's program may fail next, on its broken pipe."""
        files, traces = (
            adapters_files(self.entry),
            BotGame(self.record, self.color).trace.split(TRACEBACK),
        )
        own = (TRACEBACK + trace for trace in traces if _file_in(trace) in files)
        return next(own, "") if self.record.ending in _ERRORS else ""

    @property
    def kind(self) -> tuple[object, ...]:
        return _course_of(self.entry), self.file, *_symptom(self.record, self.color)


class Blame:
    """Remembers what has been seen to work, so that few forfeits need a trial."""

    def __init__(self, has_openings: bool) -> None:
        """Without them, no bot can be put into the middle of a game."""
        self._has_openings = has_openings
        self._proven: set[tuple[str, bool]] = set()  # and whether after an opening
        self._students_own: set[tuple[object, ...]] = set()  # kinds of crash

    def doubts(self, entry: Entry, spec: GameSpec, record: GameRecord, color: str) -> Fault | None:
        """Tell it of every game. It returns a forfeit that may be the course's doing."""
        fault, proof = Fault(entry, spec, record, color), _proof(entry, record)
        if not (entry.course and entry.course.folders) or fault.bot.program.problem:
            return None
        if record.ending is Ending.FINISHED:
            self._proven.add(proof)
        if not record.at_fault(color) or record.ending not in _DOUBTFUL:
            return None
        if proof not in self._proven:
            return fault
        is_open = record.ending is Ending.CRASH and fault.kind not in self._students_own
        is_in_own_file = is_open and fault.file in own_files(fault.bot.snapshot)
        return fault if is_open and (fault.adapters_error or not is_in_own_file) else None

    def settle(self, fault: Fault, others: Iterable[tuple[Entry, BotSpec]]) -> Trial[None]:
        """Raises CourseError unless it is the student's."""
        entry, _, record, color = fault
        if not self.doubts(*fault):
            return
        is_in_own_file, alike = fault.file in own_files(fault.bot.snapshot), 0
        with closing(_witnesses(fault, others)) as witnesses:
            for witness in witnesses:
                if not (failure := (yield from self._failure_in_its_place(fault, witness))):
                    if record.ending is not Ending.NO_START:
                        self._proven.add(_proof(entry, record))
                        self._students_own.add(fault.kind)
                    return
                alike += _is_alike(fault, failure, witness)
        if (error := fault.adapters_error) or alike > is_in_own_file:
            assert entry.course
            # With two forfeits, it would quote the other bot too.
            detail = (
                record.detail
                if record.fault == color
                else first_error(BotGame(record, color).trace)
            )
            if error and is_in_own_file:
                detail = f"{cause_of_exit(1, error)}. {whereabouts(error)}"
            part = "adapter" if entry.course.adapter else "handout"
            raise CourseError(
                f"The fault seems to be in the course's {part} or its requirements, since no code "
                f"that was tried works there. No student is blamed.\n{detail}"
            )

    def _failure_in_its_place(self, fault: Fault, witness: BotSpec) -> Trial[GameRecord | None]:
        """In a whole game from the same opening, and then in the very position."""
        record, spec = fault.record, replace(fault.spec, earlier_moves=())
        alone = (
            (witness, NOBODY) if fault.color == next(iter(record.players)) else (NOBODY, witness)
        )
        trials = [
            replace(spec, bots=alone if record.ending is Ending.NO_START else (witness, witness))
        ]
        if record.ending is Ending.CRASH and record.moves and self._has_openings:
            trials.append(replace(spec, bots=alone, opening=record.history().as_opening()))
        counted = (Ending.NO_START,) if record.ending is Ending.NO_START else _DOUBTFUL
        for trial in trials:
            (played,) = yield Games([trial])
            if played.ending in counted:
                return played
        return None


def try_course(plan: Plan) -> Trial[None]:
    """One move, before there are any results to start again."""
    tried = [e for e in plan.entries if e.course and e.course.folders and not e.program.problem]
    with open_workbench(plan, Reporter()) as bench:

        def with_bot(entry: Entry) -> tuple[Entry, BotSpec]:
            return entry, replace(bench.bot(entry), own_code=None)

        for entry, bot in map(with_bot, {entry.course: entry for entry in tried[::-1]}.values()):
            (answer,) = yield from ask([question := bench.question(bot)])
            others = (with_bot(each) for each in tried if each is not entry)
            blame = Blame(plan.settings.openings.may_join)
            yield from blame.settle(Fault(entry, question, *answer), others)


def _course_of(entry: Entry) -> str:
    return entry.course.digest if entry.course else ""


def _proof(entry: Entry, record: GameRecord) -> tuple[str, bool]:
    return _course_of(entry), bool(record.opening or record.start)


def _witnesses(
    fault: Fault, others: Iterable[tuple[Entry, BotSpec]]
) -> Generator[BotSpec, None, None]:
    course, seen = _course_of(fault.entry), {fault.entry.digest}
    with _handout(fault) as handout:
        yield from [handout] if handout else []
    for entry, bot in others:
        if _course_of(entry) == course and entry.digest not in seen and not bot.program.problem:
            seen.add(entry.digest)
            yield replace(bot, own_code=None)


@contextmanager
def _handout(fault: Fault) -> Iterator[BotSpec | None]:
    """Unless it has changed or gone since the entry's snapshot was taken."""
    course, bot = fault.entry.course, None
    with TemporaryDirectory(prefix="referee-", ignore_cleanup_errors=True) as folder:
        with suppress(InputError):
            if course and course.starter and course.current_digest() == course.digest:
                located = Located(Path(course.starter), {}, course=course)
                (entry,) = make_entries([(located, EntryTable(bot="."))])
                take_snapshot(entry, snapshot := Path(folder, entry.snapshot_name))
                bot = replace(
                    entry.as_bot(snapshot, environment=fault.bot.environment), id=_HANDOUT
                )
        yield bot if bot and not bot.program.problem else None


def _is_alike(fault: Fault, failure: GameRecord, witness: BotSpec) -> bool:
    record = fault.record
    color = next(color for color in failure.players if failure.at_fault(color))
    if _symptom(failure, color) != _symptom(record, fault.color):
        return False
    if record.ending is Ending.TIMEOUT:  # any search can be too slow
        return not (record.has_moved(fault.color) or failure.moves)
    if record.ending is Ending.ILLEGAL_MOVE and witness.id == _HANDOUT:  # it may be only a stub
        return bool(failure.moves and failure.illegal_move)
    return True


def _symptom(record: GameRecord, color: str) -> tuple[object, ...]:
    has_error = record.ending in _ERRORS
    return record.ending, cause_of_exit(1, BotGame(record, color).trace) if has_error else ""


def _file_in(trace: str) -> str:
    found = _FILE.search(whereabouts(trace) or first_error(trace))
    return found[1] if found else ""
