"""The one word that lets another machine take a seat: an address, and two keys."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

from referee.errors import InputError

_FORM = re.compile(r"referee://([\w.-]+|\[[\da-fA-F:]+\]):(\d{1,5})/([\w-]{86})", re.ASCII)
_KEY_BYTES = 32


class Invitation(NamedTuple):
    host: str
    port: int
    hosts_public_key: bytes
    guests_secret_key: bytes

    def __str__(self) -> str:
        keys = urlsafe_b64encode(self.hosts_public_key + self.guests_secret_key).decode()
        return f"referee://{self.host}:{self.port}/{keys.rstrip('=')}"

    @classmethod
    def read(cls, text: str) -> "Invitation":
        found = _FORM.fullmatch("".join(text.split()))  # a terminal or a chat may have broken it
        if not found or not 0 < int(found[2]) < 1 << 16:
            raise InputError(
                "That is no invitation. Copy all of the word that `referee play A remote` prints, "
                "from referee:// on."
            )
        keys = urlsafe_b64decode(found[3] + "==")
        return cls(found[1], int(found[2]), keys[:_KEY_BYTES], keys[_KEY_BYTES:])
