"""A trial's games, under an executor that loses and fails them."""

import pytest

from referee.arena import GameSpec
from referee.errors import MachineError
from referee.execution import Failed, Games, Lost, Played
from referee.execution.course_packages import lacking_packages
from referee.execution.retries import MOST_LOSSES, TRIES
from referee.execution.trials import Task

SPEC = GameSpec("reversi", (), None)


def two_steps():
    return (yield Games([SPEC, SPEC])) + (yield Games([])) + (yield Games([SPEC]))


def test_records_come_back_in_order_and_each_step_has_its_own_tries():
    task = Task(two_steps())
    for names in ("ab", "c"):
        for _ in range(TRIES - 1):
            task.take(Failed(task.next_job().key, "No disk."))
        jobs = [task.next_job() for _ in names]
        for job, name in reversed(list(zip(jobs, names, strict=True))):
            task.take(Played(job.key, name))
    assert task.is_done and task.result == ["a", "b", "c"]


def test_a_game_that_keeps_losing_its_worker_ends_only_its_own_trial():
    task = Task(two_steps())
    for _ in range(MOST_LOSSES - 1):
        task.take(Lost(task.next_job().key))
    with pytest.raises(MachineError, match="workers were lost"):
        task.take(Lost(task.next_job().key))


def test_any_number_of_requirements_are_looked_up_at_once():
    names = [f"package{n}" for n in range(100_000)]
    assert lacking_packages("\n".join(["Tomli_W", *names, "pyzmq>=1"]), None) == names
