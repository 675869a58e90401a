"""Submissions by mail: who sent each, when it arrived, and what is attached."""

import email
import email.policy
import html
import re
from collections.abc import Callable
from datetime import UTC, datetime
from email.errors import MessageError
from email.headerregistry import BaseHeader, HeaderRegistry
from email.message import EmailMessage
from email.utils import parsedate_to_datetime
from functools import partial

from referee.entries import Author
from referee.submissions.archives import Allowance, read_name
from referee.submissions.authors.mentions import ADDRESS, read_body
from referee.submissions.submission import ImportStatus, Refused, Submission, SubmittedFile
from referee.text import one_line

_LONGEST_BODY = 20_000
# What the email package raises on a malformed header or an unknown character set.
_MALFORMED = (
    *(MessageError, LookupError, ValueError, OverflowError),
    *(AttributeError, TypeError, RecursionError),
)
_BARE_NAME = re.compile(r"(?i);\s*(?:file)?name=\s*([^\s\";][^\";]*?)\s*(?:;|$)")
_AS_TEXT = HeaderRegistry(use_default_map=False)


class _Headers(HeaderRegistry):
    """A header that cannot be parsed stays text, so that it does not cost the attachment."""

    def __call__(self, name: str, value: str) -> BaseHeader:
        try:
            return super().__call__(name, value)
        except _MALFORMED:
            return _AS_TEXT(name, value)


_POLICY = email.policy.default.clone(header_factory=_Headers())


def read_mail(member: SubmittedFile, word: str | None, encoding: str) -> Submission:
    submission = Submission(member.path)
    try:
        [data] = Allowance().read([member]).values()
        _read(email.message_from_bytes(data, policy=_POLICY), submission, word, encoding)
    except Refused as error:
        submission.settle(ImportStatus.NOT_UNDERSTOOD, str(error))
    except _MALFORMED as error:
        submission.settle(ImportStatus.NOT_UNDERSTOOD, f"the message is malformed ({error})")
    return submission


def _read(message: EmailMessage, submission: Submission, word: str | None, encoding: str) -> None:
    submission.senders = _sender(message, encoding)
    # The last server's stamp is the first in the message.
    stamps = [str(line).rpartition(";")[2] for line in message.get_all("received", [])]
    arrival = next(filter(None, map(_time, stamps)), None)
    submission.time = arrival or _time(str(message["date"] or ""))
    submission.by_own_clock = not arrival and bool(submission.time)
    submission.members = _attachments(message, encoding)
    subject = str(message["subject"] or "")
    if word and word.casefold() not in subject.casefold():
        submission.settle(ImportStatus.OTHER_MAIL, f'its subject is "{one_line(subject, 60)}"')
        if submission.members:
            submission.doubts.append(f"it lacks {word}, but has {submission.members[0].path}")
        return
    body = read_body(_body(message, submission))
    submission.claimed, submission.partner_ids = body.authors, body.partner_ids
    submission.guesses += body.guesses
    if not submission.members:
        submission.settle(ImportStatus.NOT_UNDERSTOOD, "nothing is attached")


def _sender(message: EmailMessage, encoding: str) -> list[Author]:
    """`Kask, Ada <ada@example.org>`, with no quotes, is parsed as two addresses."""
    words = []
    for each in getattr(message["from"], "addresses", ()):
        words.append(each.display_name or ("" if each.domain else each.username))
        if each.domain:
            name = " ".join(reversed(words)).strip()
            return [Author(read_name(name, encoding)[0], email=read_name(each.addr_spec, "")[0])]
    if name := " ".join(words).strip():
        return [Author(read_name(name, encoding)[0])]
    return [Author("", email=address) for address in ADDRESS.findall(str(message["from"]))[:1]]


def _time(stamp: str) -> datetime | None:
    try:
        time = parsedate_to_datetime(stamp.strip())
        return (time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _attachments(message: EmailMessage, encoding: str) -> list[SubmittedFile]:
    members = []
    for part in message.walk():
        is_logo = part.get_content_maintype() == "image" and part["content-id"]
        is_signature = part.get_content_subtype().endswith("-signature")
        if (name := _file_name(part)) and not (part.is_multipart() or is_logo or is_signature):
            data = part.get_payload(decode=True)
            if isinstance(data, bytes):
                read: Callable[[], bytes] = partial(bytes, data)
                path, is_garbled = read_name(name, encoding)
                members.append(SubmittedFile(path, len(data), read, is_garbled=is_garbled))
    return members


def _file_name(part: EmailMessage) -> str:
    """Some programs put no quotes round it, and the parser then stops at a space or a bracket."""
    headers = {name.lower(): " ".join(str(value).split()) for name, value in part.raw_items()}
    for header in ("content-disposition", "content-type"):
        if re.search(r"(?i)name(\*|\s*=)", written := headers.get(header, "")):
            if bare := _BARE_NAME.search(written):
                return str(_AS_TEXT(header, bare[1])) if "=?" in bare[1] else bare[1]
            break
    return part.get_filename() or ""


def _body(message: EmailMessage, submission: Submission) -> str:
    part = message.get_body(("plain", "html"))
    if part is None or part.get_filename():
        return ""
    data, charset = part.get_payload(decode=True), part.get_content_charset() or "utf-8"
    assert isinstance(data, bytes)
    try:
        text = data.decode(charset, errors="replace")[:_LONGEST_BODY]
    except (LookupError, ValueError):
        text = data.decode("ascii", errors="replace")[:_LONGEST_BODY]
        if not data.isascii():
            submission.guesses.append(
                f"its text is in the unknown character set {one_line(charset, 40)}, so a name in "
                "it may be missed"
            )
    if part.get_content_subtype() == "html":
        text = re.sub(r"(?is)<(style|blockquote)\b.*?(</\1>|\Z)|\s+", " ", text)
        text = re.sub(r"(?i)<(br|/p|/div|/li|/tr)\b[^<>]*>", "\n", text)
        text = html.unescape(re.sub(r"<[^<>]*>", " ", text))
    return text
