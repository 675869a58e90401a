"""JavaScript bots, which the kit loads under Node."""

import re
from pathlib import PurePosixPath

from referee.arena import Program
from referee.entries.languages.base import Language, Tool, add_kit
from referee.entries.snapshots import Files, content
from referee.errors import InputError

_ES_MODULE = re.compile(rb'(?m)^(?:import|export)\s|"type"\s*:\s*"module"')


def _complete(files: Files, source: str) -> Program:
    if any(_ES_MODULE.search(content(files.get(name, b""))) for name in (source, "package.json")):
        raise InputError(
            'the kit does not load ES modules. Use require("./kit.js") in place of import, and '
            'remove any `export` and any "type": "module".'
        )
    add_kit(files, source, LANGUAGE)
    kit = f"./{PurePosixPath(source).with_name('kit.js')}"
    return Program(command=("node", "--max-old-space-size={heap_mb}", kit, f"./{source}"))


LANGUAGE = Language(
    title="JavaScript",
    usual_source="bot.js",
    function="findBestMove",
    definition=rb"function\s+findBestMove\b|\bfindBestMove\s*=[^=]",
    complete=_complete,
    tools=(Tool("node", "Node", ("node", "-e", "0")),),
    where_to_get="Node.js, 16 or later (Debian: nodejs)",
    kit_folder="javascript",
    kit_files=("kit.js",),
    other_names=("js", "node"),
    to_propose="call kit.propose with",
)
