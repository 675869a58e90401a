"""The names of what the referee writes, so that none of it is taken for a bot."""

import re

DATABASE = "results.sqlite"
LADDER_DATABASE = "ladder.sqlite"
LOCK = "run.lock"
OUR_FOLDERS = re.compile(r".*\.(results|grades|study|ladder)(-\d+)?")
