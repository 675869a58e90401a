"""Rust bots: the file with find_best_move is the root of a crate, which has no dependencies."""

import re

from referee.arena import Program
from referee.entries.languages import c
from referee.entries.languages.base import Language, Tool, add_kit
from referee.entries.snapshots import Files, content


def _complete(files: Files, source: str) -> Program:
    add_kit(files, source, LANGUAGE)
    code = content(files[source])
    if not re.search(rb"\bmod\s+kit\b", code):
        files[source] = code = code + b"\nmod kit;\n"
    if not re.search(
        rb"kit::serve\b|\bserve\s*\(\s*find_best_move", code
    ):  # a main of its own is for testing
        renamed = re.sub(rb"\bfn\s+main\b", b"fn main_of_the_bot", code)
        files[source] = renamed + b"\nfn main() { kit::serve(find_best_move) }\n"
    flags = ("-O", "--edition=2021", "--crate-name=bot", "--error-format=short", "-Awarnings")
    return Program(command=("./bot",), build=("rustc", *flags, f"./{source}"))


LANGUAGE = Language(
    title="Rust",
    usual_source="bot.rs",
    function="find_best_move",
    definition=rb"\bfn\s+find_best_move\b",
    complete=_complete,
    tools=(Tool("rustc", "Rust compiler", ("rustc", "--version")), *c.LANGUAGE.tools),
    where_to_get="Rust 1.63 or later, and a C compiler to link with (Debian: rustc)",
    kit_folder="rust",
    kit_files=("kit.rs",),
    other_names=("rs",),
    rank=1,
    to_propose="call kit::propose with",
)
