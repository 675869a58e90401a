"""Messages as careless programs write them."""

import pytest

from tests.support.files import FIRST_MOVE
from tests.support.imports import authors, doubts, files_of, imported, mail


def written(sender="Ann Lee <a@example.org>", kind="", body=b"Hello.", name="bot.py", more=""):
    head = (
        f"From: {sender}\n{more}Subject: REVERSI\nContent-Type: multipart/mixed; boundary=b\n\n"
        f"--b\nContent-Type: text/plain{kind}\n\n"
    )
    attached = f"\n--b\nContent-Disposition: attachment; filename={name}\n\n{FIRST_MOVE}\n--b--\n"
    return mail(head.encode() + body + attached.encode())


@pytest.mark.parametrize("charset", ["windows-874", "unknown-8bit", "hex", '""'])
def test_a_character_set_that_python_lacks_costs_neither_the_file_nor_the_number(charset):
    outcome = imported(written(kind=f"; charset={charset}", body=b"\xca\xc7\n\nAnn Lee 073421"))
    assert authors(outcome) == {"ann-lee": [("Ann Lee", "073421")]}
    assert files_of("ann-lee") == {"bot.py": FIRST_MOVE}
    assert any("unknown character set" in doubt for doubt in doubts(outcome)) == (charset != '""')


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("my bot.py", "my bot.py"),
        ("my\n bot.py; size=60", "my bot.py"),
        ("bot(final)[2].py", "bot(final)[2].py"),
        ("mõte 2.py", "mõte 2.py"),
        ('"a; name=b.py"', "a; name=b.py"),
        ("=?utf-8?q?m=C3=B5te.py?=", "mõte.py"),
    ],
)
def test_a_file_keeps_its_name(name, wanted):
    imported(written(name=name))
    assert files_of("ann-lee") == {wanted: FIRST_MOVE}


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"sender": "Jüri Tõnu <a@example.org>"}, "Jüri Tõnu"),
        ({"sender": "Tõnu, Jüri <a@example.org>"}, "Jüri Tõnu"),
        ({"sender": "a@example.org", "body": "Jüri Tõnu 073421".encode()}, "Jüri Tõnu"),
        ({"sender": "<a@example.org>, <"}, "Unnamed"),
        ({"more": "Date: Mon, 2 Nov 99999999999 10:00:00 +0000\n"}, "Ann Lee"),
    ],
)
def test_the_sender_outlasts_odd_headers(options, name):
    [entry] = imported(written(**options)).entries
    assert [(author.name, author.email) for author in entry.authors] == [(name, "a@example.org")]
