"""A made-up class that hands in untidy work, written as any of the five sources.

    classroom = Classroom(60, seed=1)
    download = classroom.write("moodle", folder)
    referee("import", download.path, "--into", "contest", *download.flags)

`download.expected` says what should become of each submission, and `download.entries` are the
teams that should then play.
"""

import csv
import io
import mailbox
import random
import tarfile
import unicodedata
import uuid
import zipfile
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from itertools import count, cycle, product
from pathlib import Path

SOURCES = ("moodle", "canvas", "gradescope", "mail", "folder")
DEADLINE = datetime(2026, 11, 30, 17, 0, tzinfo=UTC)
ENTERED = "entered"  # imported or repaired

_FIRST = """Ada Jüri Zoë Omar Mei Søren Inès Łukasz Priya Tomás Nia Björn Yuki Anne-Marie Kofi Elif
    Ivan Noor Chloé Mateo Aino Dara Femi Greta Hugo Iris Jonas Kaia Luca Maren"""
_LAST = """Tõnisson Haddad O'Neill Müller Nakamura Okafor Silva Kowalski Lindqvist Raman Dubois
    Novák Yılmaz García Mensah Petrov Virtanen Rossi Chen Kask Abara Berg Costa Dahl Engel Farkas
    Gill Horvat Ito Jansen"""  # noqa: RUF001
_PYTHON = """\
{imports}def find_best_move(turn):
    pick = {number} * turn.position.count(0) // 3 + {pick}
    return turn.legal_moves[pick % len(turn.legal_moves)]
"""
_JAVA = """\
public class Bot {{
    public static int[] findBestMove(int[][] board, int me) {{
        java.util.List<int[]> moves = Kit.legalMoves(board, me);
        return moves.get(({number} * Kit.count(board, 0) / 3 + {number}) % moves.size());
    }}
}}
"""
_BROKEN = {
    "syntax error": "def find_best_move(turn)\n    return {number}\n",
    "crash": "def find_best_move(turn):\n    return turn.legal_moves[100 + {number}]\n",
    "illegal move": "def find_best_move(turn):\n    return (3, 3)  # {number}\n",
}
_PDF = b"%PDF-1.4 a report"
# What a team does. Each comes once in every 20 teams.
_HABITS = [
    *("plain", "pair", "zip", "helper", "both submit", "resubmit", "tar in zip", "venv"),
    *("broken", "late", "report", "only report", "own name", "versions", "pair", "git"),
    *("then late", "escape", "damaged", "zip"),
]
_UNUSABLE = ("only report", "escape", "damaged")


@dataclass(frozen=True)
class Student:
    first: str
    last: str
    id: str
    email: str
    site_id: str

    @property
    def name(self):
        return f"{self.first} {self.last}"


@dataclass(frozen=True)
class Team:
    number: int
    students: tuple
    habit: str
    bot: str  # "python", "java", "syntax error", "crash" or "illegal move"


@dataclass(frozen=True)
class Expected:
    status: str  # ENTERED, "superseded", "late", "not understood" or "other mail"
    team: Team | None


@dataclass
class Download:
    path: Path
    flags: list  # --deadline, --roster and, for mail, --subject
    expected: dict = field(default_factory=dict)  # by the report's `origin`

    @property
    def entries(self):
        return [each.team for each in self.expected.values() if each.status == ENTERED]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, content in files.items():
            info, content = tarfile.TarInfo(name), _bytes(content)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def message(sender, body, files, time=DEADLINE, subject="REVERSI"):
    mail = EmailMessage()
    mail["Received"] = f"from a.example.org by b.example.org; {format_datetime(time)}"
    mail["From"], mail["Subject"] = sender, subject
    mail["Date"] = format_datetime(time - timedelta(days=2))  # a clock that flatters
    mail.set_content(body)
    for name, content in files.items():
        mail.add_attachment(_bytes(content), "application", "octet-stream", filename=name)
    return mail


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def _under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def _decomposed(text):
    return unicodedata.normalize("NFD", text)


class Classroom:
    """`size` teams of one or two, up to 700. `java` of them write Java, and 1 in 20 is broken."""

    def __init__(self, size, seed=0, java=2):
        lots = random.Random(seed)
        names = list(product(_FIRST.split(), _LAST.split()))
        lots.shuffle(names)
        students = (
            Student(first, last, f"0{70000 + 7 * n}", f"s{n}@example.org", str(4000 + n))
            for n, (first, last) in enumerate(names)
        )
        habits = [_HABITS[number % len(_HABITS)] for number in range(size)]
        lots.shuffle(habits)
        faults, self.teams = cycle(_BROKEN), []
        for number, habit in enumerate(habits):
            is_java = java > 0 and habit in ("zip", "resubmit")
            java -= is_java
            bot = next(faults) if habit == "broken" else "java" if is_java else "python"
            members = [next(students) for _ in range(1 + (habit in ("pair", "both submit")))]
            self.teams.append(Team(number, tuple(members), habit, bot))
        self.absent = next(students)  # on the roster, and hands in nothing
        self.students = [*(s for team in self.teams for s in team.students), self.absent]

    def write(self, source, folder):
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        name = {"mail": "inbox.mbox", "folder": "handed-in"}.get(source, f"{source}.zip")
        roster = self.write_roster(folder / "roster.csv")
        flags = ["--deadline", f"{DEADLINE:%Y-%m-%d %H:%M} UTC", "--roster", str(roster)]
        download = Download(folder / name, flags + ["--subject", "REVERSI"] * (source == "mail"))
        getattr(self, f"_{source}")(download)
        return download

    def write_roster(self, path):
        partners = {a: b for t in self.teams for a, b in product(t.students, repeat=2) if a != b}
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            rows = csv.writer(file, delimiter=";")
            rows.writerows(
                [["Algorithms, autumn"], [], ["Name", "Student no.", "E-mail", "Partner"]]
            )
            for s in self.students:
                rows.writerow([s.name, s.id, s.email, partners[s].id if s in partners else ""])
        return path

    def _files(self, team, draft=False):
        """What the team uploads. A draft is a version that must not play."""
        number, habit = team.number, team.habit
        text = {"python": _PYTHON, "java": _JAVA, **_BROKEN}[team.bot]
        name = "Bot.java" if team.bot == "java" else "bot.py"
        if draft:
            return {name: "DRAFT def find_best_move(turn): pass\n"}
        code = text.format(number=number, imports="", pick=number)
        files = {name: code}
        if len(team.students) == 2:
            authors = ", ".join(f'{{ name = "{s.name}", id = "{s.id}" }}' for s in team.students)
            files["bot.toml"] = f'name = "Duo {number}"\nauthors = [{authors}]\n'
        litter = {"__MACOSX/._bot.py": b"\0", ".DS_Store": b"\0"}
        venv = {"venv/pyvenv.cfg": "home = /usr/bin", "venv/lib/site-packages/six.py": ""}
        match habit:
            case "zip":
                return {"lab 3.zip": zipped(_under("lab3/Rüütel", files) | litter)}
            case "helper":
                main = text.format(number=number, imports="import tuning\n", pick="tuning.SHIFT")
                return {name: main, "tuning.py": f"SHIFT = {number}\n"}
            case "tar in zip":
                return {"all.zip": zipped({"code.tar.gz": tarred(_under("src", files))})}
            case "venv":
                return {"project.zip": zipped(_under("project", files | venv))}
            case "git":
                return {"repo.tar.gz": tarred(_under("repo", files | {".git/HEAD": "ref: main"}))}
            case "report":
                return files | {"aruanne_ülevaade.pdf": _PDF}
            case "only report":
                return {"report.pdf": _PDF}
            case "own name":
                return {"my_reversi.py": code}
            case "versions":
                return {"bot_v1.py": "def find_best_move(turn): ...\n", "bot_v2.py": code}
            case "escape":
                return {"bot.zip": zipped(files | {"../../outside.py": ""})}
            case "damaged":
                return {"bot.zip": zipped(files)[:40]}
        return files

    def _uploads(self, has_history, has_times):
        """(team, student, files, time, status), each team's oldest first."""
        for team in self.teams:
            first, last = team.students[0], team.students[-1]
            time, hour = DEADLINE - timedelta(minutes=7 * team.number + 1), timedelta(hours=1)
            status = "not understood" if team.habit in _UNUSABLE else ENTERED
            if team.habit == "resubmit" and has_history:
                yield team, first, self._files(team, draft=True), time - hour, "superseded"
            if team.habit == "both submit" and has_times:
                yield team, last, self._files(team), time - hour, "superseded"
            if team.habit == "late" and has_times:
                time, status = DEADLINE + hour, "late"
            if team.habit == "both submit" and not has_times:  # the first in the source is taken
                first, last = sorted(team.students, key=lambda student: student.name)
                yield team, first, self._files(team), time, status
                yield team, last, self._files(team), time, "superseded"
            else:
                yield team, first, self._files(team), time, status
            if team.habit == "then late" and has_times and has_history:
                yield team, first, self._files(team, draft=True), DEADLINE + hour, "late"

    def _moodle(self, download):
        files = {}
        for team, student, uploaded, _, status in self._uploads(False, False):
            origin = f"{student.name}_{student.site_id}"
            stem = f"{_decomposed(origin) if team.number % 2 else origin}_assignsubmission_"
            ending = ("file_/", "file/", "file_")[team.number % 3]
            files |= {stem + ending + name: content for name, content in uploaded.items()}
            if team.number % 7 == 0:
                files[f"{stem}onlinetext_/onlinetext.html"] = "<p>Here it is.</p>"
            download.expected[origin] = Expected(status, team)
        download.path.write_bytes(zipped(files))

    def _canvas(self, download):
        files, attachments = {}, count(880000)
        for team, student, uploaded, time, status in self._uploads(True, True):
            squashed = "".join(filter(str.isalpha, student.last + student.first)).lower()
            origin = owner = f"{squashed}_{'LATE_' * (time > DEADLINE)}{student.site_id}"
            is_again = team.habit in ("resubmit", "helper", "git") and status == ENTERED
            mark = (team.number % 7 + 1, uuid.UUID(int=team.number))[team.number % 2]
            for name, content in uploaded.items():
                stem, _, suffix = name.rpartition(".")
                path = f"{owner}_{next(attachments)}_{stem}{f'-{mark}' * is_again}.{suffix}"
                files[path] = content
                origin = path if team.habit == "resubmit" and not is_again else origin
            download.expected[origin] = Expected(status, team)
        download.path.write_bytes(zipped(files))

    def _gradescope(self, download):
        files, lines = {}, ["---"]
        for n, (team, _, uploaded, time, status) in enumerate(self._uploads(False, True)):
            origin = f"submission_{5100 + n}"
            files |= _under(origin, uploaded)
            lines += [f"{origin}:", "  :submitters:"]
            for s in team.students:
                lines += [f"  - :name: {s.name}", f"    :sid: {s.id}", f"    :email: {s.email}"]
            lines.append(f"  :created_at: {time:%Y-%m-%d %H:%M:%S}.000000000 Z")
            download.expected[origin] = Expected(status, team)
        files["submission_metadata.yml"] = "\n".join(lines) + "\n"
        download.path.write_bytes(zipped(_under("assignment_77_export", files)))

    def _mail(self, download):
        forms = (
            "{0.name}, {0.id}, {0.email}",
            "Name: {0.name}\nStudent number: {0.id}\nE-mail: {0.email}\n",
            "{0.id} {0.name} <{0.email}>",
        )
        box = mailbox.mbox(download.path)
        box.add(message("office@example.org", "The room has changed.", {}, subject="Room"))
        download.expected["message 1"] = Expected("other mail", None)
        for team, student, uploaded, time, status in self._uploads(True, True):
            lines = "\n".join(forms[team.number % 3].format(s) for s in team.students)
            body = f"Dear Professor Quill,\n\nhere is our bot.\n\n{lines}\n\nBest regards"
            address = student.email if team.number % 4 else f"home{student.site_id}@example.com"
            subject = ("REVERSI", "Re: reversi töö", "Lab 3 (Reversi)")[team.number % 3]
            box.add(message(f"{student.name} <{address}>", body, uploaded, time, subject))
            download.expected[f"message {len(download.expected) + 1}"] = Expected(status, team)
        box.close()

    def _folder(self, download):
        for team, student, uploaded, _, status in self._uploads(True, False):
            forms = (student.name, student.name.replace(" ", "_"), f"{student.name} {student.id}")
            stem = forms[team.number % 3] if team.habit != "plain" else student.id
            stem += f"_v{1 + (status == ENTERED)}" * (team.habit == "resubmit")
            [(name, content), *others] = uploaded.items()
            if others or team.bot == "java":
                origin, files = f"{stem}/", _under(stem, uploaded | {".git/HEAD": "ref: main"})
            else:
                origin = stem + name[name.index(".") :]
                files = {origin: content}
            for name, content in files.items():
                path = download.path / (_decomposed(name) if team.number % 2 else name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(_bytes(content))
            download.expected[origin] = Expected(status, team)
