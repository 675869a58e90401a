"""REFEREE_DISABLE=landlock-above-4 makes this machine behave as a kernel with Landlock ABI 4."""

import re
from collections.abc import Iterable

from referee.errors import InputError

_WORD = re.compile(r"landlock(?:-above-([0-9]{1,3}))?")


def capped_abi(abi: int, disabled: Iterable[str]) -> int:
    caps = (int(found[1] or 0) for found in map(_WORD.fullmatch, disabled) if found)
    return min([abi, *caps])


def check_caps(disabled: Iterable[str]) -> None:
    """A mistyped cap would pass this kernel off as an older one."""
    for word in disabled:
        if "landlock" in word and not _WORD.fullmatch(word):
            raise InputError(
                f"REFEREE_DISABLE has {word!r}. Write landlock to turn Landlock off, "
                "or landlock-above-4 to cap it at ABI 4."
            )
