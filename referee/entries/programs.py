"""Works out how to start a bot from its files. What is wrong with them becomes its verdict."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from referee.arena.spec import Program
from referee.entries.bot_file import BOT_FILE, BotFile
from referee.entries.entry import Entry
from referee.entries.kits import program_from_source
from referee.entries.snapshots import Files, digest_of, list_files, write_snapshot
from referee.errors import InputError
from referee.files.reading import read_table
from referee.text import one_line


class Description(NamedTuple):
    files: Files  # with any that its kit adds
    manifest: BotFile
    program: Program


def describe(source: Path) -> Description:
    files, manifest = Files(), BotFile()
    try:
        files = list_files(source)
        if isinstance(path := files.get(BOT_FILE), Path):
            manifest = read_table(path, BotFile, BOT_FILE)
        program = _program(files, manifest)
    except InputError as error:
        program = Program(problem=one_line(str(error)))
    return Description(files, manifest, program)


def _program(files: Files, manifest: BotFile) -> Program:
    if manifest.command:
        program = Program(command=tuple(manifest.command), speaks=manifest.speaks)
    else:
        program = program_from_source(files)
        if manifest.speaks not in ("referee", program.speaks):
            raise InputError(f'{BOT_FILE} says speaks = "{manifest.speaks}", but has no `command`.')
    return replace(
        program, build=tuple(manifest.build) or program.build, transport=manifest.transport
    )


def take_snapshot(entry: Entry, target: Path) -> None:
    write_snapshot({} if entry.program.guest else describe(entry.source).files, target)
    if digest_of(list_files(target)) != entry.digest:
        raise InputError(f"{entry.source} changed while it was being read. Run the command again.")
