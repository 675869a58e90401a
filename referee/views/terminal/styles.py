"""The few colours that every screen uses, by their meaning."""

from rich.style import Style

PLAIN = Style()
BOLD = Style(bold=True)
FAINT = Style(color="grey50")
HEADING = Style(color="cyan", bold=True)
PLAYING = Style(color="yellow", bold=True)
GOOD = Style(color="green")
BAD = Style(color="red")
MEDALS = {
    1: Style(color="gold1", bold=True),
    2: Style(color="grey74", bold=True),
    3: Style(color="dark_orange3", bold=True),
}
