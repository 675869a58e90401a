"""HTML from the files in `templates`. Every value is escaped, so names stay text."""

from functools import cache
from typing import TYPE_CHECKING

from referee.text import counted, score_line
from referee.views.diagram import PAINTS
from referee.views.html.board import MOST_SEEDS, board, token
from referee.views.wording import time_control

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template_name: str, **values: object) -> str:
    """A page takes the shared look with `<style>{% include "base.css" %}</style>`."""
    return _environment().get_template(template_name).render(values)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("referee.views.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters |= {"counted": counted, "time_control": time_control}
    environment.globals |= {
        "board": board,
        "token": token,
        "score_line": score_line,
        "paints": PAINTS,
        "most_seeds": MOST_SEEDS,
    }
    return environment
