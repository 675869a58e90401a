"""A guest's part in a hidden game. It has no copy of that, and is sent only what it may see."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack

from referee.arena import GameSpec, MoveRecord
from referee.arena.game import Arena, Spectator
from referee.arena.guests import Keyboard, as_records
from referee.arena.verdicts import Forfeit
from referee.errors import MachineError
from referee.games import AnyGame, History, find_game
from referee.games.loading import FlawError
from referee.games.sight import SeenHistory
from referee.games.vetting.scenes import vet_scene
from referee.protocol import messages
from referee.remote.host_link import FromHost, HostLink


def seen_in(message: FromHost, game: AnyGame) -> History:
    sight = message.sight
    if sight and sight.viewer in game.colors and (sight.paths or message.type != "turn"):
        history = SeenHistory(game, sight)
        try:
            vet_scene(history.game, sight)
        except FlawError:
            pass
        else:
            return history
    raise MachineError("The host sent a game that breaks the rules.")


def play_blind(
    link: HostLink,
    start: FromHost,
    arena: Arena,
    spec: GameSpec,
    keyboard: Keyboard,
    spectator: Spectator,
) -> tuple[FromHost, str]:
    """Until the host ends the game or begins it again. Returns that, and any fault of the bot."""
    game, color = find_game(spec.game), start.color
    bots = dict(zip(game.colors, spec.bots, strict=True))
    names: Mapping[str, str] = {each: bot.name for each, bot in bots.items()}
    own_moves, own_fault = list[MoveRecord](), ""
    ask: Callable[[History, list[MoveRecord]], MoveRecord] | None = None
    spectator.begin(spec)
    with ExitStack() as cleanup:
        try:
            if not bots[color].program.guest:
                ask = cleanup.enter_context(arena.seat(spec, color, spectator.on_idle)).ask
        except Forfeit as forfeit:
            own_fault = forfeit.sentence(names[color], None)
        link.send(messages.Ready())
        while (message := link.receive(spectator.on_idle)).type == "turn" or message == start:
            if message == start:
                link.send(messages.Ready())
                continue
            history, move, info = seen_in(message, game), messages.RESIGN, messages.Info()
            spectator.before_move(history, as_records(history))
            try:
                if ask and not own_fault:
                    own_moves.append(answer := ask(history, own_moves))
                    move, info = answer.move, answer.info
                elif not own_fault:
                    move = keyboard.choose(history, as_records(history), names)
            except Forfeit as forfeit:
                own_fault = forfeit.sentence(names[color], history.move_number)
            link.send(messages.Move(message.id, move, info))
    if message.type == "end":
        spectator.before_move(history := seen_in(message, game), as_records(history))
    return message, own_fault
