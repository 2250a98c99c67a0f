"""Making Ctrl-C work where Python cannot hear it."""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

GRACE_SECONDS = 3  # for the command to stop by itself, and tidy up


@contextmanager
def enforcing_ctrl_c(stop: Callable[[], object]) -> Iterator[None]:
    """Call `stop` on another thread if the block is still running a moment after Ctrl-C.

    Python raises KeyboardInterrupt only between its own instructions, so never within compiled code, such as a rule
    file's loop. But it writes the signal's number to the wakeup socket at once.
    """
    ended = threading.Event()
    reader, writer = socket.socketpair()
    writer.setblocking(False)

    def watch() -> None:
        with reader:
            while signals := reader.recv(1):
                if signal.SIGINT in signals and not ended.wait(GRACE_SECONDS):
                    stop()

    threading.Thread(target=watch, daemon=True).start()
    with writer, ExitStack() as cleanup:
        cleanup.callback(ended.set)
        with suppress(ValueError):  # off the main thread, which gets no signals
            cleanup.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer.fileno()))
        yield
