"""Finds names, student numbers and addresses in what a student wrote."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import groupby

from referee.entries import Author
from referee.text import one_line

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
_MARKER = re.compile(
    r"(?i)(\b(numbers?|no|nr|ids?|codes?|matric\w*|students?|authors?|partner)(\W+(is|are))?|#)\W*$"
)
_JOINER = re.compile(r"\W*(and\W*)?")
_UNIT = re.compile(r"[ -]?(?!and\b)([^\W\d_]+)")
_PARTNER = re.compile(r"(?i)\b(partner|teammate)\b[^\d.]*$")
_REACH = 80  # characters on either side of a number that can say what it is


@dataclass
class Body:
    authors: list[Author] = field(default_factory=list)
    partner_ids: set[str] = field(default_factory=set)
    unsure: set[str] = field(default_factory=set)  # taken, though nothing marks them
    passed_over: list[str] = field(default_factory=list)

    @property
    def guesses(self) -> list[str]:
        guesses = [
            f"{author.id} in its text is taken for the student number of {author.name}"
            for author in self.authors
            if author.name and author.id in self.unsure
        ]
        taken = {author.id for author in self.authors}
        if left := ", ".join(each for each in dict.fromkeys(self.passed_over) if each not in taken):
            guesses.append(f"{one_line(left, 80)} in its text is not taken for a student number")
        return guesses


def read_body(written: str) -> Body:
    """A name counts beside a number or an address, or after a label such as `Authors:`."""
    text = _QUOTED.sub("", _REPLY.sub("", unicodedata.normalize("NFC", written).replace("\r", "")))
    body, authors = Body(), []
    for paragraph in re.split(r"\n\s*\n", text):
        lines = [_mentions(_sift(_GREETING.sub("", line), body)) for line in paragraph.split("\n")]
        whole = [line for line in lines if len({kind for kind, _ in line} & {"name", "id"}) == 2]
        # Beside lines that are complete, a name alone is a signature.
        kept = [line for line in lines if not whole or any(kind != "name" for kind, _ in line)]
        found = _grouped(list(dict.fromkeys(mention for line in kept for mention in line)))
        authors += [each for each in found if each.id or each.email or _LABEL.search(paragraph)]
    body.authors = [author for author in authors if author.name or author.id]
    return body


def _sift(line: str, body: Body) -> str:
    """The line without the numbers that count something, as in `It searches 100000 nodes`."""
    bare = ADDRESS.sub(" ", line)
    pieces, numbers = NUMBER.split(bare), NUMBER.findall(bare)
    is_prose, loose_name = _is_prose(bare), _loose_name(pieces)
    is_marked, dropped = False, set()
    for number, left, right in zip(numbers, pieces, pieces[1:], strict=False):
        before, after = left[-_REACH:], right[:_REACH]
        is_marked = bool(_MARKER.search(before) or (is_marked and _JOINER.fullmatch(before)))
        if _PARTNER.search(before):
            body.partner_ids.add(number)
        if (
            is_marked
            or not any(map(str.isalpha, before + after))
            or _JOINER.fullmatch(before + after)
        ):
            continue
        unit = _UNIT.match(after)
        has_unit = unit and unit[1].islower() and unit[1] not in _PARTICLES
        is_named = _is_beside_a_name(before, after)
        is_figure = is_prose or before.rstrip().endswith((":", "="))
        if not loose_name and (has_unit or (is_figure and not is_named)):
            dropped.add(number)
            body.passed_over.append(number)
        elif is_prose or not (is_named or loose_name):
            body.unsure.add(number)
    return re.sub(
        f"{ADDRESS.pattern}|{NUMBER.pattern}", lambda it: "," if it[0] in dropped else it[0], line
    )


def _is_beside_a_name(before: str, after: str) -> bool:
    left, right = (" ".join(filter(_is_word, _WORD.findall(side))) for side in (before, after))
    return left.endswith(tuple(_names(before))) or right.startswith(tuple(_names(after)))


def _is_word(token: str) -> bool:
    return token[0].isalpha()


def _is_prose(line: str) -> bool:
    plain = [w for w in line.split() if w.islower() and w not in _PARTICLES and w != "and"]
    return any(map(str.isalpha, plain)) and not _LABEL.search(line)


def _loose_name(pieces: list[str]) -> str:
    """`Lovelace, Ada` or `ada lovelace`, alone on one side of a number."""
    sides = [words for piece in pieces if (words := list(filter(_is_word, _WORD.findall(piece))))]
    if len(sides) != 1 or any(map(_NOT_NAMES.fullmatch, words := sides[0])):
        return ""
    is_even = len({word.islower() for word in words if word not in _PARTICLES}) == 1
    return " ".join(words) if is_even and 2 <= len(words) <= 3 else ""


def _mentions(line: str) -> list[tuple[str, str]]:
    mentions: list[tuple[str, str]] = []
    pieces = re.split(f"({ADDRESS.pattern}|{NUMBER.pattern})", line)
    for index, piece in enumerate(pieces):
        if index % 2:
            mentions.append(("email" if "@" in piece else "id", piece))
        else:
            mentions += [("name", name) for name in _names(piece)]
    is_nameless = len(pieces) > 1 and not any(kind == "name" for kind, _ in mentions)
    if is_nameless and (name := _loose_name(pieces[::2])):
        mentions.insert(0, ("name", name))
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
