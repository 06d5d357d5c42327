"""Runs a student's code for one run, in a second process, so that Stop always works.

This guards against mistakes. It is not a sandbox: the code can do whatever its user can. So code is run only here,
and only after `allow` was called. Opening a file never calls `allow`.
"""

import pickle
import queue
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from typing import IO

from ...arrays import Floats
from ...errors import RetinaError
from ...language import tr, tr_noop
from ...progress import report
from .calls import BadResult, CallResult, Calls, make_calls
from .check import Difference, RuleCheck, differs
from .code import Function

MOST_NUMBERS = 500_000  # weights that come back from one request
MOST_CALLS = 2000
WORK_OF_A_CALL = 40_000  # a few lines of NumPy take as long as this many multiply-adds in a kernel
MOST_LINES = 20  # that are kept of what the rule prints
MESSAGES = {
    "empty": tr_noop("There is no rule to run yet: write the function learn, or give its file with --rule."),
    "syntax": tr_noop("Python cannot read this: {detail}."),
    "no-function": tr_noop("The code defines no function named learn."),
    "error": tr_noop("Your rule stopped on {detail}"),
    "input": tr_noop("A rule cannot ask a question with input()."),
    "exit": tr_noop("A rule must return the new weights, not end the program."),
    "endless": tr_noop("Your rule did not return after several seconds: this may be an endless loop."),
    "ended": tr_noop("Your rule ended its process, or froze it for too long."),
    "nothing": tr_noop("learn returned nothing: it must end with “return w”."),
    "not-numbers": tr_noop("learn must return an array of numbers, not this {detail}."),
    "shape": tr_noop("learn returned the shape {detail}, but the weights have the shape {shape}."),
    "nan": tr_noop("learn returned NaN or infinity. Is there a division by zero?"),
}


class CodeNotAllowed(RetinaError):
    def __init__(self, code: str) -> None:
        super().__init__(
            tr(
                "This rule is Python code, which Retina runs only once you have read it. "
                "Agree in the window, or give it with --rule (rule= in a script)."
            )
        )
        self.code = code


class RuleFault(RetinaError):
    """A mistake in a student's code."""


class RuleRunner:
    """A run presents examples with `call`, and notes here how the weights compare with the course's rule."""

    def __init__(self, code: str) -> None:
        self.code, self._is_allowed = code, False
        self._process: _Process | None = None
        self._lock = threading.Lock()
        self.difference: Difference | None = None
        self.first_correction: int | None = None  # the first step at which the course's rule moves a weight
        self._printed: list[str] = []
        self._printed_up_to = 0  # a step, because a replay prints the same lines again

    def allow(self) -> None:
        """Call this only for code that the user wrote, or has seen and agreed to run."""
        self._is_allowed = True

    def note_corrections(self, step: int, before: Floats, wanted: Floats) -> None:
        """Both are (calls, *w.shape). A correction that is lost in rounding tests nothing, as any code matches it."""
        if self.first_correction is None and (is_moved := differs(before, wanted).any(axis=(1, 2))).any():
            self.first_correction = step + int(is_moved.argmax())

    def check(self, step: int) -> RuleCheck:
        """What is known after this many steps."""
        difference = self.difference if self.difference and self.difference.step < step else None
        was_tested = self.first_correction is not None and self.first_correction < step
        return RuleCheck(was_tested and not difference, difference, tuple(self._printed) if step else ())

    @staticmethod
    def calls_at_once(weight_count: int) -> int:
        return min(max(MOST_NUMBERS // weight_count, 1), MOST_CALLS)

    def call(self, calls: Calls, step: int) -> Floats:
        """(calls + 1, *w.shape): the weights at this step, and after each call."""
        reply = self._reply(calls)
        if reply.weights is None:
            raise self._fault(reply, calls)
        if step >= self._printed_up_to:
            self._printed = [*self._printed, *reply.printed.splitlines()][:MOST_LINES]
            self._printed_up_to = step + len(reply.weights) - 1
        return reply.weights

    def _reply(self, calls: Calls) -> CallResult:
        report()
        if isinstance(self.code, Function):  # it is the script's own, so it runs here and raises as usual
            try:
                return CallResult(make_calls(self.code.learn, calls))
            except BadResult as error:
                return CallResult(None, "", *error.args)
        if not self.code.strip():
            return CallResult(None, fault="empty")
        if not self._is_allowed:
            raise CodeNotAllowed(self.code)
        with self._lock:
            # After a fault or a cancellation the process is ended, and the next call starts another.
            process, self._process = self._process or _Process(), None
            try:
                reply = process.ask(self.code, calls)
                self._process = None if reply.fault else process
                return reply
            finally:
                if not self._process:
                    process.end()

    def _fault(self, reply: CallResult, calls: Calls) -> RuleFault:
        parts = [tr(MESSAGES[reply.fault], detail=reply.detail, shape=str(calls.w.shape))]
        if reply.line:
            parts += [f"    {line.strip()[:200]}" for line in self.code.split("\n")[reply.line - 1 : reply.line]]
        if lines := reply.printed.splitlines()[:MOST_LINES]:
            parts.append(RuleCheck(False, None, tuple(lines)).printed_in_words())
        return RuleFault("\n".join(parts), reply.line)


class _Process:
    """The second process. It ends when this object is deleted, or when Retina exits."""

    def __init__(self) -> None:
        self._child = child = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # on Windows
        )
        self._replies: queue.SimpleQueue[CallResult] = queue.SimpleQueue()
        # Windows cannot wait on a pipe with a time limit, so a thread reads it.
        threading.Thread(target=_read_replies, args=(child.stdout, self._replies), daemon=True).start()
        self.end = weakref.finalize(self, _end, child)

    def ask(self, code: str, calls: Calls) -> CallResult:
        assert self._child.stdin
        with suppress(OSError):  # if the process has ended, the reader says so
            self._child.stdin.write(pickle.dumps((code, calls)))
            self._child.stdin.flush()
        while True:
            report()
            with suppress(queue.Empty):
                return self._replies.get(timeout=0.02)


def _read_replies(pipe: IO[bytes], replies: "queue.SimpleQueue[CallResult]") -> None:
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            if reply := pickle.load(pipe):
                replies.put(reply)
    replies.put(CallResult(None, fault="ended"))


def _end(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    child.wait()
    with suppress(OSError):
        if child.stdin:
            child.stdin.close()
