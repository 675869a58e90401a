"""A small course, in the current folder."""

from zipfile import ZipFile

from tests.support.files import write


def write_course(top="", course=""):
    write("handout/player.py", "def pick(moves):\n    return moves[0]\n")
    write(
        "adapter/glue.py",
        "from player import pick\n\nfind_best_move = lambda turn: pick(turn.legal_moves)",
    )
    write("class/ada/player.py", "pick = min")
    write("class/bob/player.py", "pick = max")
    table = f'[course]\nstarter = "handout"\nadapter = "adapter"\n{course}'
    return write("t.toml", f'entries = ["class/*"]\n{top}\n{table}\n[limits]\nmove_time = 30')


def write_wheel():
    """So that pip needs no index."""
    with ZipFile(name := "tiny_package-1.5-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny_package.py", "def last(moves):\n    return moves[-1]\n")
        info = "tiny_package-1.5.dist-info"
        wheel.writestr(
            f"{info}/METADATA", "Metadata-Version: 2.1\nName: tiny-package\nVersion: 1.5\n"
        )
        wheel.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(f"{info}/RECORD", "")
    return name
