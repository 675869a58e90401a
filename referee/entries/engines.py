"""An engine that is given as just its program, with no bot.toml."""

from mmap import ACCESS_READ, mmap
from pathlib import PurePosixPath

from referee.arena import Program
from referee.entries.languages import BOT_SUFFIXES
from referee.entries.snapshots import Files, opened

_PROGRAM_MARKS = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"#!")


def engine_in(files: Files) -> Program | None:
    """A protocol's own words are in any program that speaks it."""
    if len(files) != 1:
        return None
    ((name, file),) = files.items()
    if PurePosixPath(name).suffix.lower() in BOT_SUFFIXES:
        return None
    with opened(file) as program:
        if not program.read(4).startswith(_PROGRAM_MARKS):
            return None
        data = file if isinstance(file, bytes) else mmap(program.fileno(), 0, access=ACCESS_READ)
    if data.find(b"uciok") >= 0:
        return Program(command=(f"./{name}",), speaks="uci")
    if data.find(b"genmove") >= 0 > data.find(b"nboard"):  # one with both needs a flag for either
        return Program(command=(f"./{name}",), speaks="gtp")
    return Program(
        problem=f"{name} is a program, and shows neither UCI nor GTP. "
        "Put it in a folder, with a bot.toml that gives its `command` and what it `speaks`."
    )
