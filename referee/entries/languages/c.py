"""C bots: every source file is compiled together with the kit."""

from referee.arena import Program
from referee.entries.languages.base import Language, Tool, add_kit, as_arguments
from referee.entries.snapshots import Files

OWN_MAIN = "-Dmain=__attribute__((weak)) main_of_the_bot"  # any file may have one, for tests
DEBUG_FLAGS = ("-g", "-O0", "-fsanitize=address")


def _complete(files: Files, source: str) -> Program:
    add_kit(files, source, LANGUAGE)
    build = ("cc", "-O2", OWN_MAIN, "-o", "bot", *as_arguments(files, ".c"), "-lm")
    return Program(command=("./bot",), build=build)


LANGUAGE = Language(
    title="C",
    usual_source="bot.c",
    function="find_best_move",
    definition=rb"\bfind_best_move\s*\([^()]{0,200}\)\s*\{",
    complete=_complete,
    tools=(Tool("cc", "C compiler", ("cc", "--version")),),
    where_to_get="a C compiler (Debian: build-essential)",
    kit_folder="c",
    kit_files=("kit.h", "kit.c"),
    to_propose="call kit_propose with",
    debug_flags=DEBUG_FLAGS,
)
