import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.arena.clock import MoveClock, Reading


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
    clock = clock_after(Reading(wall=3, cpu=0.5, waited=1, resting=False))
    assert clock.certain == 0.5
    clock.update(Reading(wall=3.2, cpu=0.6, waited=2.6))
    assert clock.charged == pytest.approx(0.6)


amounts = st.floats(0, 1)


@given(st.lists(st.tuples(amounts, amounts, amounts, st.booleans())))
def test_the_charge_is_the_time_spent_computing_or_asleep(spans):
    clock, wall, cpu, waited = clock_after(), 0, 0, 0
    for computing, asleep, waiting, resting in spans:
        wall, cpu, waited = wall + computing + asleep + waiting, cpu + computing, waited + waiting
        clock.update(Reading(wall, cpu, waited, resting))
        assert clock.certain <= clock.charged + 1e-9
    assert clock.charged == pytest.approx(wall - waited, abs=1e-9)
