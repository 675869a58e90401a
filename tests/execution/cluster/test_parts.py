import asyncio
import os
import signal
import socket
from pathlib import Path

import pytest

from referee.arena.spec import Limits, Program
from referee.entries.snapshots import digest_of
from referee.errors import InputError, MachineError
from referee.execution.cluster import agent, connection, worker_link, worker_session
from referee.execution.cluster.cache import MachineCache
from referee.execution.cluster.pool import ClusterPool
from referee.execution.cluster.worker_checks import Machine, Needs, why_unusable
from referee.execution.protections.gaps import PROTECTIONS
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.contest import Contest
from referee.tournament.on_cluster import begin_on_cluster
from referee.tournament.resume import open_for_run
from referee.tournament.runner import Runner
from tests.support.cluster import Cluster
from tests.support.commands import eventually
from tests.support.files import write_class
from tests.support.machine import descendants, is_gone, needs_landlock


@pytest.mark.parametrize(
    ("sandbox", "lacking", "program", "phrase"),
    [
        ("on", "isolation", Program("bot.py"), None),
        ("required", "isolation", Program("bot.py"), '"required", and these do not hold: isol'),
        ("on", "network", Program("bot.py"), "does not guard the network"),
        ("off", "network", Program("bot.py"), None),
        ("on", "", Program(command=("./bot",), build=("cc",)), "it has no cc"),
        ("on", "", Program(command=("java",)), "java is installed, but fails"),
        ("on", "", Program(command=("ruby",)), "it has no ruby"),
        ("on", "", Program(command=("rubby",)), None),
    ],
)
def test_which_machines_are_refused(sandbox, lacking, program, phrase):
    runtimes = {"NumPy": True, "multiprocessing": True, "java": False}
    runtimes |= dict.fromkeys(["cc", "ruby", "rubby"])
    machine = Machine("lab2", "Linux", {name: name != lacking for name in PROTECTIONS}, runtimes)
    reason = why_unusable(machine, Needs(Limits(sandbox=sandbox)).including([program]), {"ruby"})
    assert phrase in reason if phrase else not reason


def test_the_cache_believes_only_the_hash():
    cache, files = MachineCache(), {"bot.py": b"one", "book/lines": b"two"}
    digest = digest_of(files)
    with pytest.raises(MachineError, match="did not match its hash"):
        cache.add(digest, files | {"bot.py": b"other"})
    assert not cache.has(digest)
    cache.add(digest, files)
    assert cache.has(digest) and MachineCache().machine == cache.machine
    (cache.snapshot(digest) / "bot.py").write_text("edited")
    assert not cache.has(digest)
    cache.add(digest, files)
    assert cache.has(digest)


def test_a_worker_with_other_code_is_refused():
    class OldWorker:
        async def call(self, *_):
            return agent.edition().replace("(", "(0")

    with pytest.raises(worker_link.Unusable, match=r"it has referee .*, and needs referee"):
        asyncio.run(worker_link.WorkerLink(OldWorker(), "tcp://lab2:1", 1).greet())


def test_a_silent_address_is_an_error(monkeypatch):
    monkeypatch.setattr(connection, "_TIME_TO_CONNECT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as server:
        pool = ClusterPool(f"tcp://127.0.0.1:{server.getsockname()[1]}", None, print)
        with pytest.raises(InputError, match="No Dask scheduler answers"), pool:
            pass


@pytest.mark.thorough  # it starts them in a thread, where --quick cannot skip it
def test_a_station_that_hears_nothing_ends_its_processes(monkeypatch):
    before = set(descendants(os.getpid())[0])
    own = worker_session.WorkerSession(
        "session_id", worker_session.SessionConfig("owner", "cup", Needs(Limits())), 1, ()
    )
    eventually(lambda: own.update(0).machine)
    (player,) = set(descendants(os.getpid())[0]) - before
    monkeypatch.setattr(worker_session, "LEASE", 0)
    own.update(0)
    eventually(lambda: is_gone(player))


def test_a_machine_that_lacks_the_game_says_so_before_it_plays():
    config = worker_session.SessionConfig("owner", "cup", Needs(Limits(), game="draughts"))
    own = worker_session.WorkerSession("session_id", config, 1, ())
    assert "no game called 'draughts'" in eventually(lambda: own.update(0).breakdown)


@needs_landlock(4)
@pytest.mark.thorough
def test_a_worker_frozen_between_the_games_of_a_pair_plays_both_again(monkeypatch):
    monkeypatch.setattr("referee.execution.retries.TRIES", 1)
    plan = plan_tournament(write_class("class", 2), Overrides(format="round-robin", move_time=30))
    monkeypatch.setattr(worker_link, "SILENCE", 2)
    notes = []
    with (
        Cluster("lab") as cluster,
        ClusterPool(cluster.address, None, notes.append) as pool,
        open_for_run(Path("results"), plan, False, print) as store,
    ):
        worker = cluster.add_worker("a", "--no-nanny")
        begin_on_cluster(contest := Contest(store), pool, lambda _: None)
        submit_pair, is_frozen, was_lost = pool.submit_pair, False, False

        def submit_with_an_endless_second_game(jobs, machine):
            submit_pair([jobs[0], jobs[1]._replace(pace=0 if is_frozen else 60)], machine)

        monkeypatch.setattr(pool, "submit_pair", submit_with_an_endless_second_game)
        for live in Runner(contest, pool).play():
            if not is_frozen and any(game and game.key.number for game in live.games):
                is_frozen = True
                notes.clear()
                worker.send_signal(signal.SIGSTOP)
            elif is_frozen and any("Playing 1 pair again" in note for note in notes):
                assert was_lost or not store.summaries()
                was_lost = True
                worker.send_signal(signal.SIGCONT)
        assert was_lost and [game.fixture.number for game in store.games()] == [0, 1]
