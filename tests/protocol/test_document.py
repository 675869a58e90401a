"""protocol.md is enough to write a bot: its example uses no code of ours."""

import re

import pytest

from tests.support.files import ROOT, write

DOCUMENT = (ROOT / "protocol.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", DOCUMENT, re.DOTALL)[1]


@pytest.mark.parametrize("transport", ["ipc", "tcp"])
def test_the_example_bot_plays_a_whole_game(table, transport):
    assert not re.search(r"(import|from) referee", example("python"))
    write("plain/plain.py", example("python"))
    write("plain/bot.toml", f'{example("toml")}transport = "{transport}"\n')
    record = table.play("plain", "plain")
    assert (record.ending, len(record.moves) > 50) == ("finished", True), record.detail
    assert f"winner: {record.winner}" in record.logs["white"]


def test_the_messages_have_the_documented_keys(table):
    spy = example("python").replace("    if message", "    print(*message)\n    if message", 1)
    write("plain/plain.py", spy)
    write("plain/bot.toml", example("toml"))
    lines = table.play("plain").logs["black"].splitlines()
    keys = {key for line in lines if line.startswith("type ") for key in line.split()}
    assert {"seed", "board", "legal", "ending"} < keys
    assert not [key for key in keys if f"`{key}`" not in DOCUMENT]
