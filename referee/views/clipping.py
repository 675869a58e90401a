"""Text cut to a width."""

import re

from rich.cells import cell_len, set_cell_size

from referee.text import isolated

_TELLING_END = re.compile(r"(\([ -~]+\)|[a-z]+=[!-~]+|[0-9]+)$")


def clip(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def clip_name(name: str, width: int) -> str:
    """Cuts in the middle if the end is what tells a name apart: a number, options or an id."""
    if cell_len(name) <= width:
        return name
    found = _TELLING_END.search(name)
    end = found[0][-(width // 2) :] if found and width >= 6 else ""
    return isolated(clip(name.removesuffix(end), width - len(end)) + end)
