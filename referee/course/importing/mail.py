"""Submissions by mail: who sent each, when it arrived, and what is attached."""

import email
import email.policy
import html
import re
from collections.abc import Callable
from datetime import UTC, datetime
from email.errors import MessageError
from email.message import EmailMessage
from email.utils import parsedate_to_datetime
from functools import partial

from referee.course.importing.archives import Allowance, plain_path
from referee.course.importing.authors.mentions import read_body
from referee.course.importing.submission import ImportStatus, Member, Refused, Submission
from referee.entries.entry import Author
from referee.text import one_line

_LONGEST_BODY = 20_000
# What the email package raises on a malformed header or an unknown character set.
_MALFORMED = (MessageError, LookupError, ValueError, AttributeError, TypeError, RecursionError)


def read_mail(member: Member, word: str | None) -> Submission:
    submission = Submission(member.path)
    try:
        [data] = Allowance().read([member]).values()
        _read(email.message_from_bytes(data, policy=email.policy.default), submission, word)
    except Refused as error:
        submission.settle(ImportStatus.NOT_UNDERSTOOD, str(error))
    except _MALFORMED as error:
        submission.settle(ImportStatus.NOT_UNDERSTOOD, f"the message is malformed ({error})")
    return submission


def _read(message: EmailMessage, submission: Submission, word: str | None) -> None:
    for sender in getattr(message["from"], "addresses", ())[:1]:
        address = sender.addr_spec if sender.domain else ""
        submission.senders = [Author(plain_path(sender.display_name), email=plain_path(address))]
    # The last server's stamp is the first in the message.
    stamps = [str(line).rpartition(";")[2] for line in message.get_all("received", [])]
    arrival = next(filter(None, map(_time, stamps)), None)
    submission.time = arrival or _time(str(message["date"] or ""))
    submission.by_own_clock = not arrival and bool(submission.time)
    submission.members = _attachments(message)
    subject = str(message["subject"] or "")
    if word and word.casefold() not in subject.casefold():
        submission.settle(ImportStatus.OTHER_MAIL, f'its subject is "{one_line(subject, 60)}"')
        if submission.members:
            submission.doubts.append(f"it lacks {word}, but has {submission.members[0].path}")
        return
    body = read_body(_body(message))
    submission.claimed, submission.partner_ids = body.authors, body.partner_ids
    submission.guesses += body.guesses
    if not submission.members:
        submission.settle(ImportStatus.NOT_UNDERSTOOD, "nothing is attached")


def _time(stamp: str) -> datetime | None:
    try:
        time = parsedate_to_datetime(stamp.strip())
        return (time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _attachments(message: EmailMessage) -> list[Member]:
    members = []
    for part in message.walk():
        is_logo = part.get_content_maintype() == "image" and part["content-id"]
        is_signature = part.get_content_subtype().endswith("-signature")
        if (name := part.get_filename()) and not (part.is_multipart() or is_logo or is_signature):
            data = part.get_payload(decode=True)
            if isinstance(data, bytes):
                read: Callable[[], bytes] = partial(bytes, data)
                members.append(Member(plain_path(name), len(data), read))
    return members


def _body(message: EmailMessage) -> str:
    part = message.get_body(("plain", "html"))
    if part is None or part.get_filename():
        return ""
    text: str = part.get_content()[:_LONGEST_BODY]
    if part.get_content_subtype() == "html":
        text = re.sub(r"(?is)<(style|blockquote)\b.*?(</\1>|\Z)|\s+", " ", text)
        text = re.sub(r"(?i)<(br|/p|/div|/li|/tr)\b[^<>]*>", "\n", text)
        text = html.unescape(re.sub(r"<[^<>]*>", " ", text))
    return text
