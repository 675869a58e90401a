"""Java bots: finds the class with findBestMove, and puts the kit in its package."""

import os
import re
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import is_zipfile

from referee.arena import Program
from referee.entries.languages.base import (
    Language,
    Tool,
    as_arguments,
    files_ending,
    is_for_reversi,
)
from referee.entries.snapshots import Files, content
from referee.errors import InputError

_KIT, _COURSE_KIT = "Kit.java", "adapters/CourseKit.java"
_JAVA_CLASS = re.compile(r"(?m)^((?:public |final |abstract )*)class (\w{1,200})")
_JAVA_NOISE = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?', re.DOTALL)


def _complete(files: Files, source: str) -> Program:
    code = _java_code(content(files[source]))
    found = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    package = f"{found[1]}." if found else ""
    classes = _JAVA_CLASS.findall(code[: code.find("findBestMove")]) or _JAVA_CLASS.findall(code)
    owner = classes[-1][1] if classes else PurePosixPath(source).stem
    for_reversi = is_for_reversi(files, source, LANGUAGE)
    _tidy(files)
    if b"@ready" not in _add_to_package(files, _KIT, package, for_reversi):
        raise InputError("the name Kit.java is the starter kit's. Rename your own class Kit.")
    opens = []
    if "CourseKit." in code:
        _add_to_package(files, _COURSE_KIT, package, for_reversi)
        opens = ["--add-opens=java.desktop/java.awt=ALL-UNNAMED"]
    libraries = _libraries(files)
    class_path = ("-cp", os.pathsep.join(["classes", *libraries]))
    quick_start = ("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xmx{heap_mb}m")
    build = ("javac", *quick_start, "-encoding", "UTF-8", "-proc:none", "-g", "-d", "classes")
    run = ("java", "-XX:+UseSerialGC", "-Xmx{heap_mb}m", "-Xss16m", "-Djava.awt.headless=true")
    unit_tests = {
        f"./{n}" for n in files_ending(files, ".java") if b"org.junit" in content(files[n])
    }
    sources = [name for name in as_arguments(files, ".java") if name not in unit_tests]
    return Program(
        command=(*run, *opens, *class_path, f"{package}Kit", package + owner),
        build=(*build, *(class_path if libraries else ()), *sources),
    )


def _add_to_package(files: Files, path: str, package: str, for_reversi: bool) -> bytes:
    usual = PurePosixPath(path).name
    name = next((name for name in files if PurePosixPath(name).name == usual), usual)
    text = LANGUAGE.kit_file(path, files.get(name), for_reversi)
    is_placed = not package or re.search(rb"(?m)^package ", text)
    files[name] = text if is_placed else f"package {package[:-1]}; ".encode() + text
    return text


def _libraries(files: Files) -> list[str]:
    """Its jars, and its folder if that has classes. A broken jar would stop the compiler."""
    jars = [n for n in as_arguments(files, ".jar") if is_zipfile(BytesIO(content(files[n[2:]])))]
    return [*jars, *(["."] if files_ending(files, ".class") else [])]


def _tidy(files: Files) -> None:
    for name in files_ending(files, ".java"):
        _tidy_java_file(files, name)


def _java_code(source: bytes) -> str:
    return _JAVA_NOISE.sub(" ", source.decode("utf-8-sig", errors="replace"))


def _tidy_java_file(files: Files, name: str) -> None:
    """javac refuses a byte order mark, and a public class in a file of another name."""
    source = content(files.pop(name))
    public = [title for kind, title in _JAVA_CLASS.findall(_java_code(source)) if "public" in kind]
    renamed = str(PurePosixPath(name).with_stem(public[0])) if public else name
    tidy = source.decode("utf-8-sig", errors="replace").encode()
    files[name if renamed in files else renamed] = tidy


LANGUAGE = Language(
    title="Java",
    usual_source="Bot.java",
    function="findBestMove",
    definition=rb"(?:\]|\bString\s)\s*findBestMove\s*\([^()]{0,200}\)\s*(?:\{|throws)",
    complete=_complete,
    tools=(
        Tool("javac", "Java compiler", ("javac", "-version")),
        Tool("java", "Java", ("java", "-version")),
    ),
    where_to_get="a JDK, 11 or later (Debian: default-jdk)",
    kit_folder="java",
    kit_files=(_KIT,),
    other_kit_files=(_COURSE_KIT,),
    tidy=_tidy,
    to_propose="call Kit.propose with",
)
