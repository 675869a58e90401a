"""The starter kits. An entry with just the student's own source gets the rest of its kit added."""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from referee.arena.hosts.environment import PACKAGE, find_program
from referee.arena.spec import Program
from referee.errors import InputError
from referee.sdk.loader import FUNCTION
from referee.text import one_line
from referee.tournament.settings import Entry
from referee.tournament.snapshots import Files, content

KITS_FOLDER = PACKAGE / "kits"
_JAVA_CLASS = re.compile(r"(?m)^((?:public |final |abstract )*)class (\w{1,200})")
_ES_MODULE = re.compile(rb'(?m)^(?:import|export)\s|"type"\s*:\s*"module"')
_JAVA_NOISE = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?', re.DOTALL)


class Kit(NamedTuple):
    language: str
    usual_source: str
    function: str
    definition: bytes  # a pattern
    complete: Callable[[Files, str], Program]  # adds to the files what the student left out
    tools: tuple[str, ...] = ()
    where_to_get: str = ""


def _python(files: Files, source: str) -> Program:
    return Program(source=source)


def _java(files: Files, source: str) -> Program:
    code = _java_code(content(files[source]))
    found = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    package = f"{found[1]}." if found else ""
    classes = _JAVA_CLASS.findall(code[: code.find("findBestMove")]) or _JAVA_CLASS.findall(code)
    owner = classes[-1][1] if classes else PurePosixPath(source).stem
    for name in _sources(files, ".java"):
        _tidy_java_file(files, name)
    kit = next((name for name in files if PurePosixPath(name).name == "Kit.java"), "Kit.java")
    text = content(files.get(kit, KITS_FOLDER / "java" / "Kit.java"))
    if b"@ready" not in text:
        raise InputError("the name Kit.java is the starter kit's. Rename your own class Kit.")
    is_placed = not found or re.search(rb"(?m)^package ", text)
    files[kit] = text if is_placed else f"package {package[:-1]}; ".encode() + text
    quick_start = ("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xmx{heap_mb}m")
    build = ("javac", *quick_start, "-encoding", "UTF-8", "-proc:none", "-g", "-d", "classes")
    run = ("java", "-XX:+UseSerialGC", "-Xmx{heap_mb}m", "-Xss16m", "-Djava.awt.headless=true")
    unit_tests = {f"./{n}" for n in _sources(files, ".java") if b"org.junit" in content(files[n])}
    return Program(
        command=(*run, "-cp", "classes", f"{package}Kit", package + owner),
        build=(*build, *(name for name in _as_arguments(files, ".java") if name not in unit_tests)),
    )


def _java_code(source: bytes) -> str:
    return _JAVA_NOISE.sub(" ", source.decode("utf-8-sig", errors="replace"))


def _tidy_java_file(files: Files, name: str) -> None:
    """javac refuses a byte order mark, and a public class in a file of another name."""
    source = content(files.pop(name))
    public = [title for kind, title in _JAVA_CLASS.findall(_java_code(source)) if "public" in kind]
    renamed = str(PurePosixPath(name).with_stem(public[0])) if public else name
    tidy = source.decode("utf-8-sig", errors="replace").encode()
    files[name if renamed in files else renamed] = tidy


def _c(files: Files, source: str) -> Program:
    _add_beside(files, source, "c", "kit.h", "kit.c")
    own_main = "-Dmain=__attribute__((weak)) main_of_the_bot"  # any file may have one, for tests
    build = ("cc", "-O2", own_main, "-o", "bot", *_as_arguments(files, ".c"), "-lm")
    return Program(command=("./bot",), build=build)


def _javascript(files: Files, source: str) -> Program:
    if any(_ES_MODULE.search(content(files.get(name, b""))) for name in (source, "package.json")):
        raise InputError(
            'the kit does not load ES modules. Use require("./kit.js") in place of import, and '
            'remove any `export` and any "type": "module".'
        )
    _add_beside(files, source, "javascript", "kit.js")
    kit = f"./{PurePosixPath(source).with_name('kit.js')}"
    return Program(command=("node", "--max-old-space-size={heap_mb}", kit, f"./{source}"))


KITS = {
    "python": Kit(
        language="Python",
        usual_source="bot.py",
        function=FUNCTION,
        definition=rb"(?m)^(?:\xef\xbb\xbf)?(?:def +find_best_move\b|find_best_move *=)",
        complete=_python,
    ),
    "java": Kit(
        language="Java",
        usual_source="Bot.java",
        function="findBestMove",
        definition=rb"\]\s*findBestMove\s*\([^()]{0,200}\)\s*(?:\{|throws)",
        complete=_java,
        tools=("javac", "java"),
        where_to_get="a JDK, 11 or later (Debian: default-jdk)",
    ),
    "c": Kit(
        language="C",
        usual_source="bot.c",
        function="find_best_move",
        definition=rb"\bfind_best_move\s*\([^()]{0,200}\)\s*\{",
        complete=_c,
        tools=("cc",),
        where_to_get="a C compiler (Debian: build-essential)",
    ),
    "javascript": Kit(
        language="JavaScript",
        usual_source="bot.js",
        function="findBestMove",
        definition=rb"function\s+findBestMove\b|\bfindBestMove\s*=[^=]",
        complete=_javascript,
        tools=("node",),
        where_to_get="Node.js, 16 or later (Debian: nodejs)",
    ),
}
_KIT_FILES = {"Kit.java": "java", "kit.c": "c", "kit.h": "c", "kit.js": "javascript"}


def kit_files_in(files: Files) -> Iterator[str]:
    """Those that are as this release would add them."""
    for path in files:
        name = PurePosixPath(path).name
        if name in _KIT_FILES:
            ours = content(KITS_FOLDER / _KIT_FILES[name] / name)
            if content(files[path]).endswith(ours):  # it may have been put in a package
                yield path


def program_from_source(files: Files) -> Program:
    """For an entry with no `command`. Raises InputError if no one file is the bot."""
    language, source = _main_source(files)
    program = KITS[language].complete(files, source)
    return program if program.source else replace(program, speaks="lines", kit=language)


def _main_source(files: Files) -> tuple[str, str]:
    """bot.py; else the file that defines the function; else the likeliest one."""
    if "bot.py" in files:
        return "python", "bot.py"
    own = [
        (language, name)
        for language, kit in KITS.items()
        for name in _sources(files, Path(kit.usual_source).suffix)
        if PurePosixPath(name).name not in _KIT_FILES
    ]
    if not own:
        raise InputError(
            "it has no Python, Java, C or JavaScript file, and no bot.toml with a `command`."
        )
    defining = [(k, name) for k, name in own if re.search(KITS[k].definition, content(files[name]))]
    candidates = defining or own
    candidates = [(k, name) for k, name in candidates if name == KITS[k].usual_source] or candidates
    if len(candidates) == 1:
        return candidates[0]
    kit = KITS[candidates[0][0]]
    if not defining:
        raise InputError(f"none of its {kit.language} files defines {kit.function}.")
    raise InputError(
        f"{' and '.join(name for _, name in candidates[:3])} each define {kit.function}. "
        f"Keep one, or rename the right one to {kit.usual_source}."
    )


def lacking_tools(language: str) -> str:
    """A sentence, if this machine cannot build or run that kit."""
    kit = KITS[language]
    absent = [tool for tool in kit.tools if not shutil.which(tool)]
    return f"This machine has no {absent[0]}. Install {kit.where_to_get}." if absent else ""


def require_tools(entries: Iterable[Entry]) -> None:
    """That is the machine's fault, so it must not become a verdict."""
    for entry in entries:
        if entry.program.kit and (problem := lacking_tools(entry.program.kit)):
            raise InputError(
                f"{entry.id} is written in {KITS[entry.program.kit].language}. {problem}"
            )


def unknown_programs(entries: Iterable[Entry]) -> Iterator[str]:
    """A bot.toml may be wrong, or the machine may lack something. Only the instructor can tell."""
    for entry in entries:
        for name in (*entry.program.build[:1], *entry.program.command[:1]):
            if Path(name).name == name and not find_program(name, Path()):
                yield f"{entry.id} cannot start: {one_line(name, 40)} is not on PATH."
            elif Path(name).is_absolute() and not find_program(name, Path()):
                yield f"{entry.id} cannot start: there is no program {one_line(name, 80)}."


def _sources(files: Files, suffix: str) -> list[str]:
    return [name for name in files if Path(name).suffix.lower() == suffix]


def _as_arguments(files: Files, suffix: str) -> list[str]:
    return [f"./{name}" for name in sorted(_sources(files, suffix))]  # never taken for a flag


def _add_beside(files: Files, source: str, language: str, *names: str) -> None:
    for name in names:
        files.setdefault(str(PurePosixPath(source).with_name(name)), KITS_FOLDER / language / name)
