"""Prints what the sandbox finds on this machine. It forks, so it has a process to itself."""

import json
import sys

from referee.arena.hosts.linux.sandbox import Sandbox

if __name__ == "__main__":
    print(json.dumps(Sandbox(set(sys.argv[1:])).errors))
