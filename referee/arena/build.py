"""Runs a bot's build command once, confined like the bot, and keeps the result for every game."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

from referee.arena.log import BotLog
from referee.arena.record import Ending
from referee.arena.scratch import Scratch, copy_files
from referee.arena.spec import BotSpec
from referee.arena.supervisor import Late, Supervisor, Venue, program_at
from referee.arena.traces import cause_of_exit, first_error
from referee.arena.verdicts import Forfeit


def built_folder(venue: Venue, bot: BotSpec, log: BotLog) -> Path:
    """The folder to run the bot from. A failed build is a forfeit, and is not tried again."""
    if not bot.program.build:
        return bot.snapshot
    if (tool := bot.program.build[0]) == Path(tool).name:
        program_at(tool, bot.snapshot)  # a missing compiler may be installed later, so is not kept
    from filelock import FileLock, Timeout  # slow to import, and most bots have no build

    built = venue.spec.builds / bot.snapshot.name
    report = Path(f"{built}.json")
    built.parent.mkdir(exist_ok=True)
    while not report.exists():
        try:
            with FileLock(f"{built}.lock", timeout=0.2):
                if not report.exists():
                    draft = report.with_suffix(".draft")
                    draft.write_text(json.dumps(_build(venue, bot, built)))
                    draft.replace(report)
        except Timeout:  # another game is building it
            venue.on_idle()
    result = json.loads(report.read_text())
    if result["failure"]:
        log.add(result["output"].encode())
        raise Forfeit(Ending.NO_START, f"its build failed: {result['failure']}")
    return built


def _build(venue: Venue, bot: BotSpec, built: Path) -> dict[str, str]:
    log = BotLog()
    scratch = Scratch(venue.host.workspace, bot.snapshot)
    try:
        failure = _run(venue, bot, scratch, log)
        if failure:
            scratch.check_disk()
        else:
            shutil.rmtree(built, ignore_errors=True)  # left by an interrupted run
            try:
                copy_files(scratch.bot, built)
            except (PermissionError, FileNotFoundError, NotADirectoryError):
                failure = "it left files that cannot be read"
        return {"failure": failure, "output": log.current}
    finally:
        scratch.remove()


def _run(venue: Venue, bot: BotSpec, scratch: Scratch, log: BotLog) -> str:
    """Why the build failed, or nothing."""
    allowed = venue.spec.limits.build_time
    with ExitStack() as cleanup:
        supervisor = Supervisor(venue, scratch, log, cleanup)
        try:
            supervisor.launch(bot.program.build)
            supervisor.begin(allowed)
            status = supervisor.await_exit()
            supervisor.guard.check_scratch()
        except Late:
            return f"it took more than {allowed:g} s"
        except Forfeit as forfeit:
            return forfeit.reason
    if status:
        return first_error(log.current) or cause_of_exit(status, "")
    return "it replaced its own folder with a link" if scratch.bot.is_symlink() else ""
