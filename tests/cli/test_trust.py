"""Other people's code runs only where it is confined, or when the user says so."""

from pathlib import Path

import pytest

import referee as api
from tests.support.commands import referee
from tests.support.files import FIRST_MOVE, write, write_class
from tests.support.machine import needs_landlock, needs_linux

pytestmark = needs_linux
FOR_A_CLASS = {
    "run": ["run", "class"],
    "grade": ["grade", "t.toml"],
    "grade one": ["grade", "class/bot00.py", "--rules", "t.toml"],
    "similar": ["similar", "class", "--positions", 8],
    "check": ["check", "t.toml"],
}


@pytest.fixture
def marker(tmp_path):
    """A class of bots that each leave this file, if they are run unconfined."""
    for bot in write_class("class", 2).iterdir():
        write(bot, f"open({str(tmp_path / 'ran')!r}, 'w')\n{bot.read_text()}")
    write("t.toml", "entries = ['class/*']\n[limits]\nmove_time = 30\n[grade]\npairs = 1")
    return tmp_path / "ran"


@pytest.mark.parametrize("command", FOR_A_CLASS)
@pytest.mark.thorough
def test_a_class_is_not_run_unconfined_unasked(monkeypatch, marker, command):
    monkeypatch.setenv("REFEREE_DISABLE", "linux")
    refusal = " ".join(referee(*FOR_A_CLASS[command], status=1).stderr.split())
    assert "cannot be confined here: REFEREE_DISABLE turns off linux" in refusal
    assert "add --trust" in refusal and not marker.exists()
    assert not [*Path().glob("*.results"), *Path().glob("*.grades")]
    referee(*FOR_A_CLASS[command], "--trust", status=(0, 1))
    assert marker.exists()


@pytest.mark.thorough
@needs_landlock(1)
@pytest.mark.parametrize("disabled", ["landlock", "seccomp", "broker"])
def test_each_part_of_the_sandbox_is_needed(monkeypatch, marker, disabled):
    monkeypatch.setenv("REFEREE_DISABLE", disabled)
    assert f"turns off {disabled}" in " ".join(referee("run", "class", status=1).stderr.split())


@pytest.mark.thorough
def test_the_rules_or_the_api_can_allow_it(monkeypatch, marker):
    monkeypatch.setenv("REFEREE_DISABLE", "linux")
    with pytest.raises(api.MachineError, match="--trust"):
        api.run("t.toml")
    assert api.run("t.toml", trust=True).finished
    write("off.toml", "entries = ['class/*']\n[limits]\nsandbox = 'off'\nmove_time = 30")
    referee("run", "off.toml")


def test_trust_does_not_overrule_rules_that_require_the_sandbox(monkeypatch, marker):
    monkeypatch.setenv("REFEREE_DISABLE", "linux")
    write("t.toml", "entries = ['class/*']\n[limits]\nsandbox = 'required'")
    assert '"required"' in referee("run", "t.toml", "--trust", status=1).stderr


@pytest.mark.parametrize(
    "command",
    [
        "play ada.py sample",
        "check ada.py --rules t.toml",
        "ask ada.py",
        "compare ada.py sample --max-games 2",
        "run built-in.toml",
        "similar class --source-only",
    ],
)
@pytest.mark.thorough
def test_ones_own_bots_need_no_flag(monkeypatch, marker, command):
    monkeypatch.setenv("REFEREE_DISABLE", "linux")
    write("ada.py", FIRST_MOVE)
    write("built-in.toml", "entries = ['sample', 'random']\n[limits]\nmove_time = 30")
    assert "--trust" not in referee(*command.split(), status=(0, 1)).stderr
    assert not marker.exists()


def test_the_way_on_keeps_the_flag(monkeypatch, marker):
    monkeypatch.setenv("REFEREE_DISABLE", "linux")
    flags = "--format", "league-knockout", "--stop-after-league", "--trust"
    assert "referee run t.results --trust" in referee("run", "t.toml", *flags).stdout
