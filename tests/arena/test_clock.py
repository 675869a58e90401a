import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.arena.clock import MoveClock, Reading, wall_cap_for


def clock_after(*readings):
    clock = MoveClock(Reading(0), allowed=1.0, grace=0.02)
    for reading in readings:
        clock.update(reading)
    return clock


@pytest.mark.parametrize(
    ("wall", "is_late"), [(0.9, False), (1.0, False), (1.02, False), (1.021, True), (1.1, True)]
)
def test_the_boundary_is_the_limit_and_the_grace(wall, is_late):
    assert clock_after(Reading(wall)).is_late is is_late


def test_waiting_for_a_core_is_not_charged():
    clock = clock_after(Reading(wall=6.9, cpu=0.9, waited=6.0))
    assert (clock.charged, clock.wall, clock.is_late) == (pytest.approx(0.9), 6.9, False)


def test_sleep_is_charged():
    assert clock_after(Reading(wall=1.5, cpu=0.01, waited=0.3)).charged == pytest.approx(1.2)


def test_threads_that_wait_for_each_other_earn_nothing():
    assert clock_after(Reading(wall=2, cpu=2, waited=15)).charged == 2


def test_waiting_counted_many_times_does_not_pay_for_later_sleep():
    assert clock_after(Reading(0.01, 0, waited=0.5), Reading(1.11, 0, waited=0.5)).is_late


def test_nor_for_sleep_that_began_before_the_referee_looked():
    assert clock_after(Reading(0.06, 0.001, waited=0.5, asleep_for=0.05)).charged == pytest.approx(
        0.051
    )


def test_a_wait_that_is_not_yet_reported_is_not_held_against_the_bot():
    clock = clock_after(Reading(0), Reading(wall=3, cpu=0.5, waited=1, resting=False))
    assert clock.charged == 0.5
    clock.update(Reading(wall=3.2, cpu=0.6, waited=2.6))
    assert clock.charged == pytest.approx(0.6)


def test_nor_are_the_waits_that_a_thread_took_with_it():
    clock = clock_after(Reading(wall=3, cpu=0.5, gaps=1, asleep_for=0.1))
    assert clock.charged == pytest.approx(0.6)


def test_nor_is_time_that_went_missing_while_it_computed():
    busy = (Reading(wall=step, cpu=step / 4, resting=False) for step in (1, 2, 3))
    assert clock_after(*busy, Reading(wall=3.01, cpu=0.76)).charged == pytest.approx(0.76)


def test_naps_beside_a_busy_thread_do_not_add_up():
    naps = [Reading(wall=step, cpu=step / 100, resting=False, nap=0.5) for step in (1, 2, 3)]
    assert clock_after(*naps).charged == 0.5


def test_time_runs_out_before_the_wall_cap():
    assert clock_after(Reading(wall_cap_for(1) - 1, 0.1, waited=99)).time_left < 0


amounts = st.floats(0, 1)


@given(st.lists(st.tuples(amounts, amounts, amounts, st.booleans())))
def test_the_charge_is_the_time_spent_computing_or_asleep(spans):
    clock, wall, cpu, waited = clock_after(Reading(0)), 0, 0, 0
    for computing, asleep, waiting, resting in [*spans, (0, 0, 0, True)]:
        wall, cpu, waited = wall + computing + asleep + waiting, cpu + computing, waited + waiting
        clock.update(Reading(wall, cpu, waited, resting=resting))
    assert clock.charged == pytest.approx(wall - waited, abs=1e-9)


@given(st.lists(st.tuples(amounts, amounts, amounts, st.booleans(), st.booleans())))
def test_no_charge_passes_what_was_used_or_what_the_bot_was_told(spans):
    clock, wall, cpu, used, waited, pending, gaps = clock_after(), 0, 0, 0, 0, 0, 0
    for computing, asleep, waiting, resting, loses_waits in spans:
        told = clock.time_left
        wall, cpu = wall + computing + asleep + waiting, cpu + computing
        used, pending = used + computing + asleep, pending + waiting
        if loses_waits:
            pending, gaps = 0, gaps + 1
        elif resting:
            waited, pending = waited + pending, 0
        clock.update(Reading(wall, cpu, waited, gaps=gaps, resting=resting))
        assert clock.charged <= used + 1e-9
        assert clock.charged <= clock.allowed - told + computing + asleep + 1e-9
