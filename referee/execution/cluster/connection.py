"""Reaches a scheduler, or says why not."""

import asyncio
import logging
import re
import ssl
import warnings
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import distributed
from distributed.versions import VersionMismatchWarning

from referee.errors import InputError, MachineError
from referee.text import one_line

_TIME_TO_CONNECT = 4
_TIME_TO_LEAVE = 2
_ADDRESS = re.compile(r"(?:(tcp|tls)://)?([\w.-]+|\[[0-9a-f:]+\]):([0-9]{1,5})/?", re.IGNORECASE)
_SEE_DOCS = "See docs/cluster.md."
_dask: Any = distributed  # its interface has no types


class Connection:
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self.address = address

    @property
    def is_exposed(self) -> bool:
        return not re.match(r"tls://|tcp://(127\.[\d.]+|localhost|\[::1\]):", self.address)

    async def workers(self, timeout: float) -> dict[str, int]:
        """The threads of each, by its address."""
        try:
            return dict(await asyncio.wait_for(self._client.nthreads(), timeout))
        except Exception as error:  # a closed client raises several kinds
            raise MachineError(f"The scheduler at {self.address} no longer answers.") from error

    async def call(
        self, worker: str, timeout: float, function: Callable[..., Any], *arguments: object
    ) -> Any:
        """By way of the scheduler, so the referee needs no route to the workers."""
        async with asyncio.timeout(timeout):
            return (await self._client.run(function, *arguments, workers=[worker]))[worker]


@asynccontextmanager
async def connect(typed: str) -> AsyncIterator[Connection]:
    for name in ("distributed", "tornado", "asyncio"):  # their tracebacks would tear the screen
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
    warnings.simplefilter("ignore", VersionMismatchWarning)
    address, security = _read_address(typed)
    client = _dask.Client(
        address,
        security=security,
        asynchronous=True,
        set_as_default=False,
        timeout=_TIME_TO_CONNECT,
        name="referee",
    )
    try:
        try:
            await asyncio.wait_for(client, _TIME_TO_CONNECT + 2)
        except Exception as error:  # whatever listens there may say anything
            raise InputError(_why_not(address, error)) from None
        yield Connection(client, address)
    finally:
        with suppress(Exception):
            await asyncio.wait_for(client.close(), _TIME_TO_LEAVE)


def _read_address(typed: str) -> tuple[str, Any]:
    found = _ADDRESS.fullmatch(typed.strip())
    if not found or not 0 < int(found[3]) < 2**16:
        raise InputError(
            f"--cluster takes a scheduler's address, like tls://lab1:8786, "
            f"not {one_line(typed, 80)!r}."
        )
    security = _dask.Security()
    try:
        has_keys = bool(security.get_connection_args("client")["ssl_context"])
    except OSError as error:
        files = (security.tls_ca_file, security.tls_client_cert, security.tls_client_key)
        names = ", ".join(file for file in files if file and "\n" not in file)
        raise InputError(f"Cannot load the TLS files {names}: {error.strerror}.") from None
    scheme = (found[1] or ("tls" if has_keys else "tcp")).lower()
    if scheme == "tls" and not has_keys:
        raise InputError(f"A tls:// address needs a certificate in Dask's settings. {_SEE_DOCS}")
    if scheme == "tcp" and security.require_encryption:
        raise InputError("Dask's settings require encryption, so the address must start tls://.")
    return f"{scheme}://{found[2]}:{found[3]}", security


def _why_not(address: str, error: BaseException | None) -> str:
    while error:
        if isinstance(error, ssl.SSLCertVerificationError):
            return f"The scheduler at {address} has another certificate: {error.verify_message}."
        error = error.__cause__ or error.__context__
    tls = "has the same certificate" if address.startswith("tls") else "does not expect tls://"
    return (
        f"No Dask scheduler answers at {address}. "
        f"Check the address, that `dask scheduler` is running, and that it {tls}."
    )
