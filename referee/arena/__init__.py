"""One game: the bots' processes, the clock, the sandbox and the verdict."""

from referee.arena.bot_game import BotGame
from referee.arena.course_environment import CourseEnvironment
from referee.arena.question import NOBODY, answer_to
from referee.arena.record import BOTH, Ending, GameRecord, MoveRecord, to_ms
from referee.arena.spec import BotSpec, GameSpec, Limits, Program
