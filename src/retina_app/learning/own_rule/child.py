"""The second process, in which a student's code runs. It reads requests on its input and replies on its output.

A request is the code and its `Calls`. A reply is a `CallResult`, or None to show that the process is still at work.
"""

import builtins
import faulthandler
import io
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from .calls import BadResult, CallResult, Calls, make_calls

FILE_NAME = "<rule>"
TICK_SECONDS = 0.25
LOADING_TICKS, CALL_TICKS = 60, 12  # the time allowed for the file's imports, and for one call
FROZEN_SECONDS = 10  # for a single operation, such as 10**10**10, during which no thread can run
MOST_PRINTED = 4000  # characters for one request


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(MOST_PRINTED - self.tell(), 0)])
        return len(text)


class _AskedForInput(BaseException):
    pass


class Child:
    def __init__(self) -> None:
        # The pipes move to other numbers, so that nothing the student prints or reads can touch them.
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        for number in 0, 1:
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
        builtins.input = _refuse_input
        self._lock, self._printed = threading.Lock(), _Printed()
        self._ticks_left: int | None = None  # None between requests
        self._learn: Callable[..., Any] | None = None

    def serve(self) -> None:
        """Until Retina closes the pipe."""
        threading.Thread(target=self._watch, daemon=True).start()
        with suppress(EOFError):
            while True:
                code, calls = pickle.load(self._requests)
                reply = self._answer(code, calls)
                self._ticks_left = None
                self._send(reply)

    def _answer(self, code: str, calls: Calls) -> CallResult:
        sys.stdout = sys.stderr = self._printed = _Printed()
        try:
            self._learn = self._learn or self._load(code)
            return CallResult(make_calls(self._learn, calls, self._begin_call), self._printed.getvalue())
        except BadResult as error:
            return self._fault(error.args[0], error.args[1], None)
        except BaseException as error:
            line = _students_line(traceback.extract_tb(error.__traceback__))
            if isinstance(error, SyntaxError) and error.filename == FILE_NAME:
                return self._fault("syntax", error.msg, error.lineno)
            kind = (
                "input" if isinstance(error, _AskedForInput) else "exit" if isinstance(error, SystemExit) else "error"
            )
            return self._fault(kind, f"{type(error).__name__}: {error}"[:300], line)

    def _load(self, code: str) -> Callable[..., Any]:
        self._ticks_left = LOADING_TICKS
        names: dict[str, Any] = {"__name__": "rule"}
        exec(compile(code, FILE_NAME, "exec"), names)
        if not callable(learn := names.get("learn")):
            raise BadResult("no-function", "")
        return learn

    def _begin_call(self) -> None:
        self._ticks_left = CALL_TICKS

    def _watch(self) -> None:
        """End the process if a call never returns, or if Retina has gone and can no longer be written to."""
        while True:
            # This timer needs no thread of Python's. It ends the process if this loop is kept from setting it again.
            faulthandler.dump_traceback_later(FROZEN_SECONDS, exit=True, file=2)
            time.sleep(TICK_SECONDS)
            if (ticks := self._ticks_left) is None:
                continue
            if ticks > 0:
                self._ticks_left = ticks - 1
                self._send(None)
            else:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                self._send(self._fault("endless", "", _students_line(traceback.extract_stack(frame))))
                os._exit(0)

    def _fault(self, kind: str, detail: str, line: int | None) -> CallResult:
        return CallResult(None, self._printed.getvalue(), kind, detail, line)

    def _send(self, reply: CallResult | None) -> None:
        try:
            with self._lock:
                self._replies.write(pickle.dumps(reply))
                self._replies.flush()
        except OSError:
            os._exit(0)


def _students_line(frames: traceback.StackSummary) -> int | None:
    return next((frame.lineno for frame in reversed(frames) if frame.filename == FILE_NAME), None)


def _refuse_input(*_: object) -> NoReturn:
    raise _AskedForInput


if __name__ == "__main__":
    Child().serve()
    os._exit(0)  # without waiting for any thread that the student started
