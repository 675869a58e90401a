"""Text from users and bots, made safe to show."""

import os
import re
import shlex
import subprocess
import unicodedata
from collections.abc import Sequence

# Control codes, line separators, the marks that reverse text, and unpaired surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
APOSTROPHE = re.compile("['`\u00b4\u2018\u2019\u02bb\u02bc\uff07]")
# With the invisible marks. Japanese voicing marks and Indic vowels are not accents.
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\ufeff]")
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans("øłđðħ\u0131", "olddhi") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey. Lines and tabs are kept."""
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str, limit: int = 400) -> str:
    line = " ".join(printable(text).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def isolated(name: str) -> str:
    """A right-to-left name would draw in the figures after it, and 2-0 would read 0-2."""
    is_right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"{name}\N{LEFT-TO-RIGHT MARK}" if is_right_to_left else name


def in_a_row(words: Sequence[str], most: int = 4) -> str:
    """Like "a, b and c", or "a, b, c and 5 others"."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} others"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def folded_words(text: str) -> list[str]:
    """Without letter case, accents or punctuation, and the same in every Unicode form."""
    letters = unicodedata.normalize("NFKD", APOSTROPHE.sub(" ", text)).casefold()
    plain = unicodedata.normalize("NFC", _ACCENTS.sub("", letters).translate(_PLAIN))
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


def name_key(name: str) -> str:
    """Equal whatever the Unicode form, letter case, accents, punctuation and order of words.

    It is empty for a name with no letter or digit, which should match nothing.
    """
    return " ".join(sorted(folded_words(APOSTROPHE.sub("", name))))


def score_line(own: int, other: int) -> str:
    """Like "40-24", or "3 to -3"."""
    return f"{own}{' to ' if min(own, other) < 0 else '-'}{other}"


def halves(value: float) -> str:
    return f"{int(value) or ''}½" if value % 1 else f"{value:.0f}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(*words: object) -> str:
    """The words as they would be typed in this system's shell."""
    texts = [printable(str(word)) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)
