"""Tells the engine where the author's code is. A call that the engine ends cannot be asked afterwards."""

import sys
from collections.abc import Callable
from types import CodeType, FrameType

from . import _bridge, _host
from ._call import now
from ._modules import own_files


class _Mark:
    """What the engine has been told in one call."""

    __slots__ = ("call", "code", "note", "offset", "place")

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.call, self.place, self.note = now.number, "", ""
        self.code: CodeType | None = None
        self.offset = 0
        """With `code`, it stands for `place`, and is cheaper to get than a line."""

    def send(self) -> None:
        _host.log_mark(f"{self.place} ({self.note})" if self.place and self.note else self.place or self.note)

    def move(self, frame: FrameType | None) -> None:
        self.code, self.offset = (frame.f_code, frame.f_lasti) if frame else (None, 0)
        place = f"{frame.f_code.co_filename}:{frame.f_lineno}" if frame else ""
        if place != self.place:
            self.place = place
            self.send()


_mark = _Mark()


def note(text: str) -> None:
    """The author's own mark, which the lines that follow it do not replace."""
    _host.log_mark(text)
    _mark.reset()
    _mark.note = text


def forget_line() -> None:
    """For an exception, which has its own."""
    if _mark.call == now.number:
        _mark.move(None)


def mark_lines() -> None:
    """From now on, the author's innermost line is marked before each request to the engine."""

    def marking(call: Callable[..., object]) -> Callable[..., object]:
        def marked(*arguments: object) -> object:
            # Below this are the bindings and `_host`, and each frame that is looked at becomes an object.
            frame: FrameType | None = sys._getframe(3)
            while frame and frame.f_code.co_filename not in own_files:
                frame = frame.f_back
            if _mark.call != now.number:
                _mark.reset()
            if (frame.f_code is not _mark.code or frame.f_lasti != _mark.offset) if frame else _mark.code:
                _mark.move(frame)
            return call(*arguments)

        return marked

    _bridge.wrap_requests(marking)
