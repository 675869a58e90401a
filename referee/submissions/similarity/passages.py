"""The stretches of two bots' source that match, for a person to read."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from referee.submissions.similarity.tokens import RUN, Source, SourceFile

_MOST_PLACES = 20  # that are tried for one fingerprint, since a table may repeat it without end
_GAP = 12  # tokens between two matches that are shown as one passage


class Excerpt(NamedTuple):
    file: SourceFile
    spans: list[tuple[int, int]]  # of matching tokens, in order

    @property
    def marks(self) -> list[tuple[int, int]]:
        """The same in the file's text, less the comments, which need not match."""
        file, marks = self.file, []
        for first, end in self.spans:
            start = file.starts[first]
            for token in range(first + 1, end):
                if file.text[file.ends[token - 1] : file.starts[token]].strip(" \t\n,;{}"):
                    marks.append((start, file.ends[token - 1]))
                    start = file.starts[token]
            marks.append((start, file.ends[end - 1]))
        return marks

    @property
    def lines(self) -> tuple[int, int]:
        marks, text = self.marks, self.file.text
        return text.count("\n", 0, marks[0][0]) + 1, text.count("\n", 0, marks[-1][1] - 1) + 1

    def leads_to(self, other: "Excerpt") -> bool:
        start, end = self.spans[-1]
        next_start, next_end = other.spans[0]
        return self.file is other.file and start < next_start <= end + _GAP and end < next_end


class Passage(NamedTuple):
    first: Excerpt
    second: Excerpt

    @property
    def tokens(self) -> int:
        return sum(end - start for start, end in self.first.spans)


def find_passages(first: Source, second: Source, counts: Callable[[int], bool]) -> list[Passage]:
    """The longest come first."""
    passages: list[Passage] = []
    for match in _matches(first, second, counts):
        if passages and all(map(Excerpt.leads_to, passages[-1], match)):
            for excerpt, more in zip(passages[-1], match, strict=True):
                start, end = more.spans[0]
                excerpt.spans.append((max(start, excerpt.spans[-1][1]), end))
        else:
            passages.append(match)
    return sorted(passages, key=lambda passage: -passage.tokens)


def _matches(first: Source, second: Source, counts: Callable[[int], bool]) -> Iterator[Passage]:
    places: dict[int, list[tuple[SourceFile, int]]] = defaultdict(list)
    for other in second.files:
        for fingerprint, starts in other.fingerprints().items():
            if counts(fingerprint):
                places[fingerprint] += [(other, int(start)) for start in starts]
    for file in first.files:
        hits = {
            int(start): places[fingerprint][:_MOST_PLACES]
            for fingerprint, starts in file.fingerprints().items()
            if fingerprint in places
            for start in starts
        }
        covered = 0
        for start in sorted(hits):
            if start + RUN // 2 < covered:
                continue
            length, other, there = max(
                ((_length(file, start, *place), *place) for place in hits[start]),
                key=lambda found: found[0],
            )
            # It ends with the last fingerprint that counts, so it runs on into no starter kit.
            last = start
            for place in range(start, start + length - RUN + 1):
                if place in hits and place <= last + RUN:
                    last = place
            covered = last + RUN
            yield Passage(
                Excerpt(file, [(start, covered)]),
                Excerpt(other, [(there, there + covered - start)]),
            )


def _length(file: SourceFile, start: int, other: SourceFile, there: int) -> int:
    most = min(len(file.tokens) - start, len(other.tokens) - there)
    return next((n for n in range(most) if file.tokens[start + n] != other.tokens[there + n]), most)
