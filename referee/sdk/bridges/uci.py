"""A UCI engine, where the referee cannot speak to it directly: off Linux, or under a debugger."""

from collections.abc import Sequence

from referee.protocol.codec import decode_from_referee, encode
from referee.protocol.messages import End, FromBot, Hello, Start
from referee.protocol.uci import OptionError, Uci
from referee.sdk.bridges.engine import Engine
from referee.sdk.loader import BotError
from referee.sdk.session import connect


def relay_uci(command: Sequence[str], endpoint: str) -> None:
    engine, socket = Engine(command), connect(endpoint)
    uci, stays = Uci(engine.send, print), False
    socket.send(encode(Hello()))
    while True:
        uci.tell(request := decode_from_referee(socket.recv()))
        stays = request.keep_alive if isinstance(request, Start) else stays
        if not isinstance(request, End):
            socket.send(encode(_answer(uci, engine)))
        elif not stays:
            return


def _answer(uci: Uci, engine: Engine) -> FromBot:
    try:
        while (answer := uci.hear(engine.read())) is None:
            pass
    except OptionError as error:
        raise BotError(str(error)) from None
    return answer
