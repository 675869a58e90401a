"""Text from users and bots, made safe to show."""

import os
import re
import shlex
import subprocess
import unicodedata

# Control codes, line separators, the marks that reverse text, and unpaired surrogates.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]",
)


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey. Lines and tabs are kept."""
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str, limit: int = 400) -> str:
    line = " ".join(printable(text).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def folded_words(text: str) -> list[str]:
    """Without letter case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def halves(value: float) -> str:
    return f"{int(value) or ''}½" if value % 1 else f"{value:.0f}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(*words: object) -> str:
    """The words as they would be typed in this system's shell."""
    texts = [printable(str(word)) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)
