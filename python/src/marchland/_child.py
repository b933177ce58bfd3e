"""The engine as a child process, which never outlives its owner."""

import contextlib
import json
import numbers
import os
import secrets
import signal
import subprocess
import weakref
from collections.abc import Sequence
from typing import Any

from marchland._errors import EngineError, EngineTimeoutError, InputError, PolicyError
from marchland._json import ENCODER, UNFIT
from marchland._node import engine_environment, script_command
from marchland._pipe import Bytes, Pipe, frame_of
from marchland._policies.host import Host
from marchland._spinner import Spinner

DEFAULT_TIMEOUT = 30.0

_STANDARD_ERROR = 2
_EXIT_SECONDS = 2
_CLOSING_SECONDS = 3
# After Ctrl-C, an engine has this long to finish its call. One that is stuck in a policy is then stopped.
_RESYNC_SECONDS = 2
_ERRORS: dict[str, type[Exception]] = {"InputError": InputError, "DiskFullError": OSError}
_KEYWORDS = {"round-robin": "round_robin=True", "policy": "a list as policy"}
_CLOSED = "The env is closed, and its engine with it."
_FORKED = "This env came through a fork, and its engine stayed with the parent process."
_ADVICE = "Call reset or restore to start another."


def encode(message: object) -> bytes:
    try:
        return ENCODER.encode(message).encode()
    except UNFIT as error:
        raise InputError(f"The engine takes only finite numbers, text, lists and dicts: {error}.") from error


def request_of(name: str, /, *arrays: bytes, **message: Any) -> bytes:
    return frame_of(encode({"call": name, **message}), *arrays)


def _error_of(answer: dict[str, Any], cause: BaseException | None) -> Exception:
    """A message comes in parts, so that each option that it names can be spelled as Python's keyword."""
    if "failure" in answer:
        error = PolicyError.of(answer["failure"], answer["seed"], with_traceback=cause is None)
        error.__cause__ = cause
        return error
    if isinstance(cause, Exception) and answer["error"] == "CallbackError":
        return cause  # The engine gave up because one of the caller's functions raised this.
    words = [
        part if isinstance(part, str) else _KEYWORDS.get(part["option"], part["option"]) for part in answer["parts"]
    ]
    return _ERRORS.get(answer["error"], EngineError)("".join(words))


def _end(process: "subprocess.Popen[bytes]", pipe: Pipe) -> None:
    """An idle engine ends as its pipe closes, once its policies' processes have had their time to end."""
    pipe.close()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(_CLOSING_SECONDS)
    process.kill()
    process.wait()


def check_timeout(timeout: float | None) -> None:
    if timeout is not None and not (isinstance(timeout, numbers.Real) and timeout > 0):
        raise InputError(f"timeout must be a number of seconds above 0, or None, not {timeout!r}.")


class Child:
    """`host` has the callables that the engine may ask for actions during a call.

    An engine that `holds_envs` is worth keeping through an interrupted call.
    """

    def __init__(
        self,
        timeout: float | None = DEFAULT_TIMEOUT,
        folder: str | None = None,
        host: Host | None = None,
        shared_files: Sequence[int] = (),
        *,
        holds_envs: bool = False,
    ) -> None:
        check_timeout(timeout)
        self._host = host or Host({})
        command = script_command("node/python/main")
        self.timeout = timeout
        self._pipe = Pipe()
        try:
            with self._pipe.other_end as its_end:
                self._process = subprocess.Popen(
                    [*command, str(its_end.fileno())],
                    cwd=folder,
                    env=engine_environment(),
                    stdin=subprocess.DEVNULL,
                    stdout=_STANDARD_ERROR,
                    pass_fds=[its_end.fileno(), *shared_files],
                )
        except BaseException:
            self._pipe.close()
            raise
        self._why_gone = ""
        self._is_worth_keeping = holds_envs
        # The name of a call whose answer has not been read.
        self._call = ""
        self._finalizer = weakref.finalize(self, _end, self._process, self._pipe)
        _children.add(self)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_gone(self) -> bool:
        return bool(self._why_gone) or self._process.poll() is not None

    @property
    def why_gone(self) -> str:
        """Empty until a call has found it gone, or it was closed."""
        return self._why_gone

    @property
    def was_given_up(self) -> bool:
        return self._why_gone in (_CLOSED, _FORKED)

    def call(self, name: str, *arrays: bytes, **message: Any) -> tuple[Any, list[Bytes]]:
        """Runs a method of src/node/python/service.ts, and gives its value and its arrays."""
        self.send(name, request_of(name, *arrays, **message))
        return self.receive()

    def send(self, name: str, request: bytes) -> None:
        """The first half of a call, whose frame is ready."""
        if self._call:
            self.resync()
        if self._why_gone:
            raise EngineError(f"{self._why_gone} {_ADVICE}")
        self._call = name
        try:
            self._pipe.write(request, self.timeout)
        except BaseException as error:
            self._fail(error)
            raise

    def receive(self) -> tuple[Any, list[Bytes]]:
        if self._why_gone:
            raise EngineError(f"{self._why_gone} {_ADVICE}")
        self._host.error = None
        try:
            while True:
                text, parts = self._pipe.read(self.timeout)
                answer = None if text == b"null" else json.loads(text)
                if answer is None or "callback" not in answer:
                    break
                self._pipe.write(frame_of(*self._host.answer(answer["callback"], parts)), self.timeout)
        except BaseException as error:
            self._fail(error)
            raise
        self._call = ""
        if answer is None:
            return None, parts
        if "error" in answer:
            raise _error_of(answer, self._host.error)
        return answer["value"], parts

    def wait_awake(self) -> None:
        self._pipe.spinner = Spinner()

    def resync(self) -> None:
        """Lets an interrupted call end, and drops what is left of its answer. Failing that, it stops the engine."""
        if self._why_gone or not self._call:
            return
        try:
            if self._is_worth_keeping and not self._pipe.is_torn:
                request = encode({"call": "resync", "token": secrets.token_hex(16)})
                with contextlib.suppress(OSError, EOFError):
                    self._pipe.write(frame_of(request), _RESYNC_SECONDS)
                    self._pipe.skip_past(request, _RESYNC_SECONDS)
                    self._call = ""
        finally:
            if self._call:
                self.close("The engine was stopped, because a call to it was interrupted.")

    def close(self, why: str = _CLOSED) -> None:
        self._why_gone = self._why_gone or why
        if why != _CLOSED:
            self._process.kill()
        self._finalizer()

    def disown(self) -> None:
        """In a forked process: lets go of the pipe, and leaves the engine to the parent."""
        if self._finalizer.detach():
            self._pipe.close()
            self._process.returncode = 0
            self._why_gone = _FORKED

    def _fail(self, error: BaseException) -> None:
        """Raises what a fault of the pipe means. Anything else is an interruption, for the caller to raise again."""
        if isinstance(error, TimeoutError):
            self.close(f"The engine stalled: it gave no answer to {self._call} for {self.timeout} s, and was stopped.")
            raise EngineTimeoutError(f"{self._why_gone} If it is only slow, raise timeout.") from None
        if isinstance(error, EOFError | ConnectionError):
            self.close(f"The engine's Node process {self._fate()}.")
            raise EngineError(self._why_gone) from None
        self.resync()

    def _fate(self) -> str:
        try:
            status = self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its pipe"
        if status < 0:
            return f"was killed by signal {-status} ({signal.strsignal(-status)})"
        return f"exited with status {status}; anything that it said is on standard error"


_children: "weakref.WeakSet[Child]" = weakref.WeakSet()


def _disown_all() -> None:
    for child in list(_children):
        child.disown()


os.register_at_fork(after_in_child=_disown_all)
