"""Measures `referee import`. Give `sizes` or `kills` for one part.

sizes: imports a class of 600 and a class of 60 from each source. The ratio should be at most 12.
The time is that of the import and its report, without Python's start, which would flatter it.

kills: sends SIGKILL to a second import at 100 random moments, half of them in the short time from
its first change to its end. The same command, run again, must leave every file as an import that
was never killed does.
"""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter, process_time, sleep

from benchmarks.common import FOLDER, REFEREE, conclude, sized
from referee.submissions.import_request import ImportRequest
from referee.submissions.importing.run import import_submissions
from referee.views.import_report import import_text
from tests.support.classroom import SOURCES, Classroom, Download
from tests.support.imports import contents

SIZES, ROUNDS, LIMIT = sized((60, 600), (60, 61)), sized(3, 1), 12
KILLS = sized(100, 2)


def seconds(download: Download) -> tuple[float, float]:
    flags = dict(zip(download.flags[::2], download.flags[1::2], strict=True))
    options = flags["--deadline"], flags.get("--subject"), Path(flags["--roster"])
    wall, cpu = perf_counter(), process_time()
    outcome = import_submissions(ImportRequest(download.path, FOLDER / "out", *options))
    import_text(outcome)
    taken = perf_counter() - wall, process_time() - cpu
    assert len(outcome.entries) == len(download.entries)
    shutil.rmtree(FOLDER / "out")
    return taken


def sizes() -> str:
    worst = 0.0
    for source in SOURCES:
        downloads = [Classroom(size).write(source, FOLDER / f"{source}-{size}") for size in SIZES]
        seconds(downloads[0])  # loads what is loaded once
        rounds = [[seconds(download) for download in downloads] for _ in range(ROUNDS)]
        line = f"{source:<11}"
        for index, clock in enumerate(("wall", "CPU")):
            small, large = (median(each[size][index] for each in rounds) for size in (0, 1))
            line += f"{clock}: {small:.2f} s and {large:.2f} s, {large / small:4.1f} times   "
            worst = max(worst, large / small)
        print(line.rstrip(), flush=True)
    return f"A ratio is over {LIMIT}." if worst > LIMIT else ""


def second_import(out: Path) -> list[str]:
    """The command. Many bots have changed, one was repaired, one removed, and some are now late."""
    download = Classroom(60).write("gradescope", FOLDER / "kills")
    shutil.unpack_archive(download.path, handed_in := FOLDER / "unpacked")
    command = [*REFEREE, "import", str(handed_in), "--into", str(out)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    repaired, removed, *_ = sorted((out / "bots").iterdir())
    (repaired / "mine.py").write_text("# the instructor's\n")
    shutil.rmtree(removed)
    for file in handed_in.rglob("*.py"):
        file.write_text(file.read_text() + "# handed in again\n")
    return [*command, *download.flags]


def kills() -> str:
    out, before = FOLDER / "contest", FOLDER / "before"
    command = second_import(out)
    out.rename(before)
    ledger, is_busy = out / ".import.json", (out / ".importing").exists

    def start(is_aimed: bool) -> subprocess.Popen:
        """Returns once it is at work; if aimed, once it has begun to change the bot folders."""
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(before, out)
        old, run = ledger.stat().st_ino, subprocess.Popen(command, stdout=subprocess.DEVNULL)
        while run.poll() is None and (ledger.stat().st_ino == old if is_aimed else not is_busy()):
            sleep(0.0002)
        return run

    def span(is_aimed: bool) -> float:
        run, started = start(is_aimed), perf_counter()
        while is_busy():
            sleep(0.0002)
        taken = perf_counter() - started
        run.wait()
        return taken

    def state() -> tuple[dict[str, bytes], bytes]:
        return contents(out) | {"import-report.txt": b""}, ledger.read_bytes()

    spans = [span(is_aimed) for is_aimed in (False, True)]
    wanted, lots = state(), random.Random(1)
    killed = midway = right = 0
    while killed < KILLS:
        run = start(is_aimed := bool(killed % 2))
        sleep(lots.uniform(0, spans[is_aimed]))
        run.kill()
        if run.wait() == 0:  # it had ended
            continue
        killed += 1
        midway += bool(json.loads(ledger.read_bytes())["pending"])
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        right += state() == wanted
    print(
        f"Right after {right} of {killed} kills. {midway} of them came while the ledger had "
        "changes pending."
    )
    return "An import after a kill was wrong." if right < killed else ""


PARTS = {part.__name__: part for part in (sizes, kills)}
if not PARTS.keys() >= set(sys.argv[1:]):
    sys.exit(__doc__)
problems = [PARTS[name]() for name in sys.argv[1:] or PARTS]
conclude(" ".join(filter(None, problems)))
