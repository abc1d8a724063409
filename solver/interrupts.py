"""Keeping Ctrl-C out of code that cannot survive it."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import current_thread, main_thread
from types import FrameType


@contextmanager
def ctrl_c_put_off() -> Iterator[Sequence[BaseException]]:
    """Collect what Ctrl-C would raise within the block, and raise it when the block ends."""
    interruptions: list[BaseException] = []
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or current_thread() is not main_thread():
        # Nothing is raised here: Ctrl-C is ignored, ends the process, or goes to another thread.
        yield interruptions
        return

    def put_off(number: int, frame: FrameType | None) -> None:
        try:
            handler(number, frame)
        except BaseException as interruption:
            interruptions.append(interruption)

    signal.signal(signal.SIGINT, put_off)
    try:
        yield interruptions
    finally:
        signal.signal(signal.SIGINT, handler)
        if interruptions:
            raise interruptions[0]
