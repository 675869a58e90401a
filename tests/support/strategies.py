"""Hypothesis strategies for the project's own types."""

from hypothesis import strategies as st

from referee.games import History, find_game

REVERSI = find_game("reversi")


@st.composite
def histories(draw, least=0, most=60):
    history = History(REVERSI)
    plies = draw(st.integers(least, most))
    dice = draw(st.randoms(use_true_random=True))
    for _ in range(plies):
        if not history.is_over:
            history.push(dice.choice(history.legal))
    return history


def positions(least=0, most=60):
    return histories(least, most).map(lambda history: history.position)
