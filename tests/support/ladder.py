"""A real `referee serve`, and visitors to it."""

import csv
import http.client
import json
import re
import signal
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from tests.support.commands import eventually, start_referee
from tests.support.files import write

ROSTER = """
    Name,Student number,Email,Team
    Ada Kask,100001,ada@example.edu,
    Bob Tamm,100002,bob@example.edu,
    Cy Mets,100003,cy@example.edu,pair 1
    Di Saar,100004,di@example.edu,pair 1
"""
RULES = "[limits]\nmove_time = 30\n{limits}\n[grade]\npairs = 1\n"


def write_course(folder=".", entries='["random"]', limits="", top=""):
    write(Path(folder, "roster.csv"), ROSTER)
    text = f'name = "Autumn"\nentries = {entries}\n{top}\n' + RULES.format(limits=limits)
    return write(Path(folder, "course.toml"), text)


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    data: bytes

    @property
    def text(self):
        return self.data.decode(errors="replace")

    @property
    def json(self):
        return json.loads(self.data)


class Visitor:
    def __init__(self, url, cookie=""):
        self._address, self._cookie = urlsplit(url).netloc, cookie

    def ask(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self._address, timeout=60)
        headers = {key.replace("_", "-"): value for key, value in headers.items()}
        try:
            connection.request(method, path, body, {"Cookie": self._cookie} | headers)
            answer = connection.getresponse()
            return Answer(answer.status, answer.headers, answer.read())
        finally:
            connection.close()

    def get(self, path, **headers):
        return self.ask("GET", path, **headers)

    def post(self, path, headers=None, **fields):
        kind = {"Content_Type": "application/x-www-form-urlencoded"}
        return self.ask("POST", path, urlencode(fields), **kind, **headers or {})

    def upload(self, source, name="bot.py", path="/api/versions"):
        head = f'--mark\r\nContent-Disposition: form-data; name="bot"; filename="{name}"\r\n\r\n'
        data = source if isinstance(source, bytes) else source.encode()
        body = head.encode() + data + b"\r\n--mark--\r\n"
        return self.ask("POST", path, body, Content_Type="multipart/form-data; boundary=mark")

    def checked(self, version):
        def report():
            found = self.get(f"/api/versions/{version}").json
            return found["status"] != "waiting" and found

        return eventually(report, 120)

    def submit(self, source, name="bot.py"):
        return self.checked(self.upload(source, name).json["version"])


class Server:
    def __init__(self, target, *flags, prefix=()):
        self.folder = Path(target).with_suffix(".ladder")
        roster = Path(target).with_name("roster.csv")
        flags = ("--roster", roster, "--jobs", 1) * Path(target).is_file() + flags
        self.process = start_referee("serve", target, "--port", 0, *flags, prefix=prefix)
        self.printed = ""
        while not (found := re.search(r"(?:is|are) at (http\S+)", self.printed)):
            line = self.process.stdout.readline()
            assert line, self.printed
            self.printed += line
        self.url = found[1]
        self.nobody = Visitor(self.url)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.printed and "/in/" not in self.printed, self.printed

    def stop(self, how=signal.SIGTERM):
        if not self.process.stdout.closed:
            self.process.send_signal(how)
            self.printed += self.process.communicate()[0]

    def invitations(self):
        with (self.folder / "invitations.csv").open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    def link(self, name):
        if name == "instructor":
            return (self.folder / "instructor.txt").read_text().strip()
        return next(row["link"] for row in self.invitations() if row["name"].startswith(name))

    def visitor(self, name):
        answer = self.nobody.get(urlsplit(self.link(name)).path)
        return Visitor(self.url, answer.headers["Set-Cookie"].partition(";")[0])

    def standings(self):
        return {row["entry"]: row for row in self.nobody.get("/api/standings").json["standings"]}

    def await_games(self, entry, games=2):
        eventually(lambda: self.standings().get(entry, {}).get("games", 0) >= games)
