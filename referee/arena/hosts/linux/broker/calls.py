"""The kernel's side: a waiting call, and the answer to it. See seccomp_unotify(2)."""

import errno
import fcntl
import os
import struct
from typing import NamedTuple

_RECEIVE, _SEND, _IS_VALID, _ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40082102, 0x40182103
_CALL, _RESPONSE = struct.Struct("=QIIiIQ6Q"), struct.Struct("=QqiI")
_ID, _DESCRIPTOR = struct.Struct("=Q"), struct.Struct("=QIIII")
_CONTINUE = _AT_THIS_NUMBER = 1


class Reply(NamedTuple):
    """By default the call succeeds, and has done nothing."""

    error: int = 0
    value: int = 0
    goes_on: bool = False
    descriptor: int | None = None  # ours, to be handed over and closed
    in_place_of: int | None = None  # without one, the call returns the new descriptor
    flags: int = 0  # of which O_CLOEXEC counts


DONE, GO_ON = Reply(), Reply(goes_on=True)


class Call(NamedTuple):
    """Its methods raise OSError if a signal has taken it back."""

    listener: int
    id: int
    thread: int
    number: int
    arguments: tuple[int, ...]

    @classmethod
    def receive(cls, listener: int) -> "Call":
        raw = fcntl.ioctl(listener, _RECEIVE, bytes(_CALL.size))
        id_, thread, _, number, _, _, *arguments = _CALL.unpack(raw)
        return cls(listener, id_, thread, number, tuple(arguments))

    def integer(self, index: int) -> int:
        """As the kernel takes it: signed, and without the upper half."""
        return (self.arguments[index] + 2**31) % 2**32 - 2**31

    def memory(self, index: int, size: int) -> bytes:
        """What an argument points to. Less, if its mapping ends."""
        file = os.open(f"/proc/{self.thread}/mem", os.O_RDONLY)
        try:
            data = os.pread(file, size, self.arguments[index])
        except OverflowError:
            raise refusal(errno.EFAULT) from None
        finally:
            os.close(file)
        fcntl.ioctl(self.listener, _IS_VALID, _ID.pack(self.id))  # so that was the caller's memory
        return data

    def hand_over(self, answer: Reply) -> Reply:
        """What is left to say once the bot has the descriptor, if there is one."""
        if answer.descriptor is None:
            return answer
        how, place = (0, 0) if answer.in_place_of is None else (_AT_THIS_NUMBER, answer.in_place_of)
        closes = answer.flags & os.O_CLOEXEC
        request = _DESCRIPTOR.pack(self.id, how, answer.descriptor, place, closes)
        try:
            number = fcntl.ioctl(self.listener, _ADD_DESCRIPTOR, bytearray(request))
            rest = Reply(value=0 if how else number)
        except OSError as failure:
            if failure.errno not in (errno.EMFILE, errno.EBADF):  # its limit of open files
                raise
            rest = Reply(errno.EMFILE)
        os.close(answer.descriptor)
        return rest

    def send(self, answer: Reply) -> None:
        flags = _CONTINUE if answer.goes_on else 0
        fcntl.ioctl(
            self.listener, _SEND, _RESPONSE.pack(self.id, answer.value, -answer.error, flags)
        )


def try_handing_over(listener: int) -> None:
    """Raises OSError before Linux 5.9. Since then, the complaint is only that no call waits."""
    try:
        fcntl.ioctl(listener, _ADD_DESCRIPTOR, _DESCRIPTOR.pack(0, 0, listener, 0, 0))
    except FileNotFoundError:
        return


def refusal(number: int) -> OSError:
    return OSError(number, os.strerror(number))
