"""A tournament: its file, its results folder, and the loop that plays it."""

from referee.tournament.contest import Contest, open_contest
from referee.tournament.results.store import Store
from referee.tournament.results.stored_game import GameSummary, StoredGame
from referee.tournament.settings import Benchmark, Plan, Settings
from referee.tournament.standings import Standing
