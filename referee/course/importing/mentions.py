"""Finds names, student numbers and addresses in what a student wrote."""

import re
import unicodedata
from itertools import groupby

from referee.tournament.settings import Author

ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
NUMBER = re.compile(r"(?<![A-Za-z\d+])(?<!\d[.,])[A-Za-z]{0,3}\d{5,12}[A-Za-z]{0,4}(?![A-Za-z\d])")
_QUOTED = re.compile(r"(?im)^(>.*|.*\b(tel|phone|mobile|fax|https?)\b.*)$")
_REPLY = re.compile(r"(?ims)^(On [^\n]*\n?[^\n]*wrote:|-+ ?Original Message|From: [^\n]*\nSent:).*")
_GREETING = re.compile(r"(?i)^\s*(dear|hello|hi|good \w+)\b[^,.!]*")
_LABEL = re.compile(
    r"(?i)\b(authors?|names?|partner|members?|team|students?)\b[ \d]*(:|is\b|are\b)"
)
_WORD = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*|\S")
_PARTICLES = {"van", "von", "der", "den", "de", "da", "di", "del", "la", "le", "bin", "al", "dos"}
_NOT_NAMES = re.compile(
    r"(?i)authors?|names?|partner|members?|team|students?|number|no|nr|id|code|e-?mail|address|"
    r"my|our|i|we|am|is|are|and|with|by|from|the|this|here|reversi|bot|best|kind|regards|thanks|"
    r"thank|you|sincerely|cheers|university|department|computer|science|attached"
)


def authors_in(body: str) -> list[Author]:
    """A name counts beside a number or an address, or after a label such as `Authors:`."""
    text = _QUOTED.sub("", _REPLY.sub("", unicodedata.normalize("NFC", body).replace("\r", "")))
    authors = []
    for paragraph in re.split(r"\n\s*\n", text):
        lines = [_mentions(_GREETING.sub("", line)) for line in paragraph.split("\n")]
        whole = [line for line in lines if len({kind for kind, _ in line} & {"name", "id"}) == 2]
        # Beside lines that are complete, a name alone is a signature.
        kept = [line for line in lines if not whole or any(kind != "name" for kind, _ in line)]
        found = _grouped(list(dict.fromkeys(mention for line in kept for mention in line)))
        authors += [each for each in found if each.id or each.email or _LABEL.search(paragraph)]
    return [author for author in authors if author.name or author.id]


def _mentions(line: str) -> list[tuple[str, str]]:
    mentions: list[tuple[str, str]] = []
    pieces = re.split(f"({ADDRESS.pattern}|{NUMBER.pattern})", line)
    for index, piece in enumerate(pieces):
        if index % 2:
            mentions.append(("email" if "@" in piece else "id", piece))
        else:
            mentions += [("name", name) for name in _names(piece)]
    if len(pieces) > 1 and not any(kind == "name" for kind, _ in mentions):
        words = [word for word in _WORD.findall(" ".join(pieces[::2])) if word[0].isalpha()]
        if 2 <= len(words) <= 3 and not any(map(_NOT_NAMES.fullmatch, words)):
            mentions.insert(0, ("name", " ".join(words)))  # Lovelace, Ada; or ada lovelace
    plain = [w for w in line.split() if w.islower() and w not in _PARTICLES and w != "and"]
    is_prose = len(plain) > 1 and len(pieces) == 1 and not _LABEL.search(line)
    return [] if is_prose else mentions


def _names(text: str) -> list[str]:
    def may_be_name(word: str) -> bool:
        is_capital = word[0].isalpha() and not word[0].islower()
        return word in _PARTICLES or (is_capital and not _NOT_NAMES.fullmatch(word))

    words = _WORD.findall(re.sub(r"\b([A-Z])\.", r"\1 ", text))
    runs = [list(run) for is_name, run in groupby(words, may_be_name) if is_name]
    return [" ".join(run) for run in runs if 2 <= len(run) <= 6]


def _grouped(mentions: list[tuple[str, str]]) -> list[Author]:
    columns = {
        kind: values
        for kind in ("name", "id", "email")
        if (values := [value for each, value in mentions if each == kind])
    }
    rows: list[dict[str, str]] = []
    if len({len(values) for values in columns.values()}) == 1:
        rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    else:
        for kind, value in mentions:
            if not rows or kind in rows[-1]:
                rows.append({})
            rows[-1][kind] = value
    return [Author(**{"name": ""} | row) for row in rows]


def authors_of_file(stem: str) -> list[Author]:
    """From a name such as ada_lovelace_073421, or Ada Lovelace & Omar Haddad."""
    authors = []
    for part in re.split(r"[&+]|[ _-]and[ _-]", stem):
        address = ADDRESS.search(part)
        part = ADDRESS.sub(" ", part)
        numbers = NUMBER.findall(part)
        name = " ".join(NUMBER.sub(" ", part).replace("_", " ").split()).strip(" -,")
        if name or numbers or address:
            authors.append(Author(name, "".join(numbers[:1]), address[0] if address else ""))
            authors += [Author("", number) for number in numbers[1:]]
    return authors
