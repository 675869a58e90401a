"""Plays GameSpecs in worker processes, here or on a cluster. It knows no store."""

from referee.execution.executor import Executor, Failed, Job, Lost, Played
from referee.execution.pool import LocalPool
from referee.execution.progress import LiveGame, RunProgress
from referee.execution.trials import Games, Trial, ask, carry_out, play_all
