"""Hypothesis strategies for the project's own types, and a slow, sure judge of endings."""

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


def exact_margin(position, me):
    """By plain minimax, on the referee's own rules."""
    if position.is_over:
        score = REVERSI.outcome(position).score
        return (score["black"] - score["white"]) * (1 if me == 1 else -1)
    choose = max if position.to_move == me else min
    return choose(exact_margin(position.play(move), me) for move in position.legal_moves)
