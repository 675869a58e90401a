"""The thread that answers one bot's calls."""

import errno
import os
import select
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from referee.arena.hosts.linux import kernel
from referee.arena.hosts.linux.broker.calls import Call, Reply
from referee.arena.hosts.linux.broker.files import Files
from referee.arena.hosts.linux.broker.signals import SIGNALLING, allow_signal
from referee.arena.hosts.linux.broker.sockets import Sockets
from referee.arena.hosts.linux.control import Brokered, Policy


class Broker:
    def __init__(self, listener: int, group: int, policy: Policy, terms: Brokered) -> None:
        sockets = Sockets(policy.scratch, policy.tcp_port)
        files = Files(group, policy.scratch, terms.lends_shared_memory)
        handlers: dict[str, Callable[[Call], Reply]] = {
            **dict.fromkeys(SIGNALLING, partial(allow_signal, group)),
            "connect": sockets.connect,
            "bind": sockets.bind,
            "open": files.open,
            "openat": files.openat,
            "link": files.link,
            "linkat": files.linkat,
            "unlink": files.unlink,
            "unlinkat": files.unlinkat,
        }
        self._handlers = {number: handlers[name] for name, number in terms.numbers.items()}
        self._listener, self._user = listener, terms.user
        self._calls = select.poll()
        self._calls.register(listener, select.POLLIN | select.POLLOUT)
        self._undelivered: tuple[Call, Reply] | None = None
        self._stop, self._stopper = os.pipe()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    @property
    def thread_id(self) -> int:
        assert self._thread.native_id
        return self._thread.native_id

    def is_awaited(self) -> bool:
        """Whether a call waits to be taken, or for its answer."""
        return any(events & ~select.POLLHUP for _, events in self._calls.poll(0))

    def close(self) -> None:
        os.close(self._stopper)
        self._thread.join()
        self._forget_undelivered()
        os.close(self._stop)
        os.close(self._listener)

    def _serve(self) -> None:
        if self._user is not None:
            kernel.use_files_as(self._user)
        news = select.poll()
        news.register(self._stop, select.POLLIN)
        news.register(self._listener, select.POLLIN)
        while self._stop not in (events := dict(news.poll())):
            if events[self._listener] & select.POLLHUP:  # the last of its processes is gone
                news.unregister(self._listener)
            elif events[self._listener] & select.POLLIN:
                with suppress(OSError):
                    self._answer(Call.receive(self._listener))

    def _answer(self, call: Call) -> None:
        """Before Linux 5.19, a freeze takes back a call that we have acted on, and the kernel
        makes it again at the thaw. It must get the first answer, and not "File exists"."""
        request = call._replace(id=0)
        if self._undelivered and self._undelivered[0] == request:
            answer, self._undelivered = self._undelivered[1], None
        else:
            answer = self._decide(call)
            if self._undelivered and self._undelivered[0].thread == call.thread:
                self._forget_undelivered()
        try:
            call.send(answer := call.hand_over(answer))
        except OSError:
            if not (answer.goes_on or answer.error):
                self._forget_undelivered()
                self._undelivered = request, answer

    def _decide(self, call: Call) -> Reply:
        try:
            handler = self._handlers.get(call.number)
            return handler(call) if handler else Reply(errno.ENOSYS)
        except OSError as error:
            return Reply(error.errno or errno.EINVAL)

    def _forget_undelivered(self) -> None:
        if self._undelivered and (descriptor := self._undelivered[1].descriptor) is not None:
            os.close(descriptor)
        self._undelivered = None
