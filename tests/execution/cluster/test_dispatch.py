"""The dispatcher's choices, with workers that are made up so that they fail on cue."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from referee.arena.record import Ending, GameRecord
from referee.errors import MachineError
from referee.execution.cluster import agent, dispatcher
from referee.execution.cluster.pool import ClusterPool
from referee.execution.cluster.worker_checks import Machine
from referee.execution.cluster.worker_session import WorkerUpdate
from referee.execution.executor import Failed, Played
from referee.execution.protections.gaps import PROTECTIONS
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.contest import Contest
from referee.tournament.on_cluster import begin_on_cluster
from referee.tournament.resume import open_for_run
from referee.tournament.runner import Runner
from tests.support.files import write_class

DRAW = {"black": 0.5, "white": 0.5}


class Workers:
    """Each is named "MACHINE/BEHAVIOUR"."""

    address, is_exposed = "tcp://lab1:8786", False

    def __init__(self, *names):
        self.update = {name: WorkerUpdate() for name in names}
        self.sent = []

    async def workers(self, timeout):
        return dict.fromkeys(self.update, 1)

    async def call(self, worker, timeout, function, *arguments):
        machine, behaviour = worker.split("/")
        await asyncio.sleep(0.002)
        match function:
            case agent.greet:
                return agent.edition()
            case agent.describe:
                return machine, [0, 1]
            case agent.open_session:
                runtimes = dict.fromkeys(arguments[1].needs.runtimes, True)
                held = dict.fromkeys(PROTECTIONS, True)
                self.update[worker] = WorkerUpdate(Machine(machine, "Linux", held, runtimes))
            case agent.has_snapshot:
                return (machine, arguments[1]) in self.sent
            case agent.add_snapshot:
                self.sent.append((machine, arguments[1]))
            case agent.update:
                update, self.update[worker] = self.update[worker], WorkerUpdate()
                return update
            case agent.play if behaviour == "dies":
                raise ConnectionResetError
            case agent.play if behaviour == "fails":
                self.update[worker].ended.append(Failed(arguments[1][-1].key, "Disk full."))
            case agent.play:
                self.update[worker].ended.append([drawn(job, machine) for job in arguments[1]])
        return None


def drawn(job, machine):
    players = dict(zip(DRAW, job.key[2:], strict=True))
    record = GameRecord("reversi", 0, players, (), (), None, DRAW, None, Ending.FINISHED, None, "")
    return Played(job.key, replace(record, machine=machine))


@pytest.fixture
def play(monkeypatch):
    def play(workers):
        @asynccontextmanager
        async def connect(_):
            yield workers

        monkeypatch.setattr("referee.execution.cluster.pool.connect", connect)
        monkeypatch.setattr(dispatcher, "_REST", 0)
        monkeypatch.setattr("referee.execution.retries.MOST_LOSSES", 4)
        monkeypatch.setattr("referee.tournament.runner.BEAT", 0.01)
        plan = plan_tournament(write_class("class", 5), Overrides(format="round-robin"))
        with (
            ClusterPool(workers.address, None, print) as pool,
            open_for_run(Path("results"), plan, False, print) as store,
        ):
            begin_on_cluster(contest := Contest(store), pool, print)
            for beats, _ in enumerate(Runner(contest, pool).play()):
                assert beats < 5000
            return [game.record.machine for game in store.games()]

    return play


def test_sick_machines_do_not_use_up_the_tries(play):
    assert play(Workers("a/works", "b/fails", "c/fails", "d/fails")) == ["a"] * 20


def test_a_snapshot_travels_once_to_a_machine_with_two_workers(play):
    play(workers := Workers("a/works", "a/works too"))
    assert len(workers.sent) == 5


@pytest.mark.parametrize(
    ("worker", "phrase"), [("a/fails", "On a: Disk full.* 3 times"), ("a/dies", "4 workers were")]
)
def test_a_pair_that_can_never_be_played_stops_the_run(play, worker, phrase):
    with pytest.raises(MachineError, match=phrase):
        play(Workers(worker))
