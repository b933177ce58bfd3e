"""Answers what the engine asks of Python policies. src/node/policies/processes/python-host.ts is the other end."""

import contextlib
import faulthandler
import json
import mmap
import signal
import socket
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from typing import Any

from marchland._errors import InputError
from marchland._json import ENCODER
from marchland._pipe import Bytes, Pipe, frame_of
from marchland._policies.definition import Act, Definition
from marchland._policies.files import find_in, import_file, unpickle
from marchland._policies.frames import encode_answers, give_states, split_inputs
from marchland._policies.instance import Instance, NonsenseError
from marchland._policies.places import describe
from marchland._policies.shared_state import SharedState


class _Overdue(BaseException):
    """Not an Exception, which a policy's own loop might catch."""


_FAILURES = (Exception, SystemExit, _Overdue)
# For a first step, in which a model may be loaded or compiled.
_STARTING_SECONDS = 10


@contextlib.contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    def ring(*_: object) -> None:
        raise _Overdue(f"It timed out, with no answer in {seconds:g} s.")

    handler = signal.signal(signal.SIGALRM, ring)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


class Host:
    """Holds the caller's `callables`, or else loads files. `timeout` is for a caller, which the engine cannot stop."""

    def __init__(self, callables: Mapping[str, Any] | None = None, timeout: float | None = None) -> None:
        self.running = memoryview(bytearray(8)).cast("q")
        """The id of the instance that was called last."""
        self.error: BaseException | None = None
        """The first exception of a policy since this was cleared."""
        self._callables = callables
        self._timeout = timeout
        self._definitions: dict[str, Definition] = {}
        self._instances: dict[int, Instance] = {}
        # A caller's own generators are not ours to seed.
        self._shared = SharedState() if callables is None else None

    def answer(self, message: dict[str, Any], arrays: Sequence[Bytes]) -> list[bytes]:
        """The parts of the frame to send back."""
        if message["call"] == "act":
            return encode_answers(self._act(message, *arrays))
        if message["call"] == "ready":
            return [b"null"]
        if message["call"] == "load":
            return [ENCODER.encode(self._load(message["source"])).encode()]
        return [ENCODER.encode(self._shared is not None and self._shared.is_unchanged()).encode()]

    def _load(self, source: dict[str, Any]) -> dict[str, Any]:
        try:
            found = self._definition(source)
        except _FAILURES as error:
            failure = self._failure(error, is_starting=True)
            if isinstance(error, ModuleNotFoundError):
                other = "" if "callable" in source else ", or name another Python in MARCHLAND_PYTHON"
                failure["reason"] += f". Install it for {sys.executable}{other}."
            return failure
        facts = {"takesParams": found.takes_params, "readsState": found.reads_state, **found.settings}
        return {"params": found.params.for_engine(), **facts}

    def _definition(self, source: dict[str, Any]) -> Definition:
        key = json.dumps(source)
        if key not in self._definitions:
            with contextlib.nullcontext() if self._shared is None else self._shared.loading() as roots:
                self._definitions[key] = self._find(source)
                if roots is not None:
                    roots.extend(self._definitions[key].roots)
        return self._definitions[key]

    def _find(self, source: dict[str, Any]) -> Definition:
        if "callable" not in source:
            module = import_file(source["file"])
            return Definition(find_in(module, source.get("name")), module)
        callables = unpickle(source["file"]) if self._callables is None else self._callables
        if source["callable"] not in callables:
            raise InputError("No function or class of that name was given.")
        return Definition(callables[source["callable"]])

    def _act(self, message: dict[str, Any], observations: Bytes, masks: Bytes, states: Bytes) -> list[Any]:
        for ended in message["end"]:
            self._instances.pop(ended, None)
        for start in message["start"]:
            self._instances[start["id"]] = Instance(start)
        instances = [self._instances[each] for each in message["ids"]]
        if states.size > 0:
            give_states(instances, states)
        answers = list(map(self._call, instances, *split_inputs(instances, observations, masks)))
        if Future in map(type, answers):
            answers = [self._await(instance, answer) for instance, answer in zip(instances, answers, strict=True)]
        return answers

    def _call(self, instance: Instance, observations: Any, masks: Any) -> Any:
        self.running[0] = instance.id
        try:
            if instance.act is not None and self._timeout is None:
                return instance.answer(instance.act(observations, masks))
            definition = self._definition(instance.start["source"]) if instance.act is None else None
            with self._timing(instance):
                act = instance.act if definition is None else self._create(instance, definition)
                assert act is not None
                return instance.answer(act(observations, masks))
        except _FAILURES as error:
            return self._failure(error, is_starting=instance.act is None)

    def _create(self, instance: Instance, definition: Definition) -> Act:
        if self._shared is not None:
            self._shared.seed_generators(instance.start["words"])
        return instance.create(definition)

    def _timing(self, instance: Instance) -> contextlib.AbstractContextManager[None]:
        if self._timeout is None:
            return contextlib.nullcontext()
        return _alarm(self._timeout + _STARTING_SECONDS * (instance.start["isFirst"] and instance.act is None))

    def _await(self, instance: Instance, answer: Any) -> Any:
        self.running[0] = instance.id
        try:
            with self._timing(instance):
                while isinstance(answer, Future):
                    answer = instance.answer(answer.result())
            return answer
        except _FAILURES as error:
            return self._failure(error)

    def _failure(self, error: BaseException, *, is_starting: bool = False) -> dict[str, str]:
        if type(error).__name__ == "BdbQuit" and self._callables is not None:
            raise error  # The user has left the debugger.
        if isinstance(error, NonsenseError):
            return {"failure": "error", "reason": str(error)}
        if isinstance(error, InputError) and is_starting:
            return {"failure": "refusal", "reason": str(error)}
        if isinstance(error, _Overdue):
            stack = describe(error, str(error))
            return {"failure": "timeout", **stack, "traceback": stack["traceback"].rpartition("\n")[0]}
        self.error = self.error or error
        if isinstance(error, SystemExit):
            return {"failure": "crash", **describe(error, f"It called sys.exit({error.code!r}).")}
        return {"failure": "error", **describe(error)}


def serve(descriptor: int, running: int | None) -> None:
    """`running` is a file from which the engine learns whose fault a hang or a crash was. An entrant has none."""
    # The engine shows these stacks after a crash, and asks for one before it stops a policy that hangs.
    faulthandler.enable()
    faulthandler.register(signal.SIGQUIT)
    pipe, host = Pipe(socket.socket(fileno=descriptor)), Host()
    if running is not None:
        host.running = memoryview(mmap.mmap(running, 8)).cast("q")
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            text, arrays = pipe.read(None)
            pipe.write(frame_of(*host.answer(json.loads(text.decode()), arrays)), None)
