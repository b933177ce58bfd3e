"""The engine processes of one batch, each with a run of its envs."""

import bisect
import contextlib
import os
import sys
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from marchland._callables import Callables
from marchland._child import Child, encode, request_of
from marchland._config import Configs, episode_layers
from marchland._errors import InputError
from marchland._pipe import Bytes
from marchland._policies.host import Host
from marchland._shape import read_shape
from marchland._shared_file import open_shared_file
from marchland._shared_results import SharedResults

Answer = tuple[Any, list[Bytes]]


def _spread_over_cores(pids: Sequence[int]) -> None:
    """Where there is a worker for each core, Linux often wakes two on one core, or one in Python's way."""
    if sys.platform == "linux" and len(cores := os.sched_getaffinity(0)) == len(pids):
        with contextlib.suppress(OSError):
            for pid, core in zip(pids, cores, strict=True):
                os.sched_setaffinity(pid, {core})
                os.sched_setscheduler(pid, os.SCHED_BATCH, os.sched_param(0))


class ConfigsHost(Host):
    """Also answers for a function that gives each episode's config."""

    def __init__(self, callables: Callables) -> None:
        super().__init__(callables)
        self.configs: Configs | None = None
        self.is_answering = False

    def answer(self, message: dict[str, Any], arrays: Sequence[Bytes]) -> list[bytes]:
        self.is_answering = True
        try:
            return [self._config(message)] if message["call"] == "config" else super().answer(message, arrays)
        finally:
            self.is_answering = False

    def _config(self, message: dict[str, Any]) -> bytes:
        assert callable(self.configs)
        try:
            return encode(episode_layers(self.configs(message["env"], message["seed"])))
        except Exception as error:
            self.error = self.error or error
            return b"null"


class Workers:
    """Starts the engines, and opens their envs. If one engine is lost, all are stopped."""

    def __init__(
        self,
        request: Mapping[str, Any],
        count: int,
        callables: Callables,
        *,
        timeout: float | None,
        folder: str | None,
        copy: bool,
        on_end: Callable[[], None],
    ) -> None:
        """`on_end` is a method of the owner, which must not be kept alive by it."""
        self._on_end = weakref.WeakMethod(on_end)
        total = request["count"]
        self.firsts = [0] if count == 1 else [total * worker // count for worker in range(count)]
        self.counts = (
            [total] if count == 1 else [b - a for a, b in zip(self.firsts, [*self.firsts[1:], total], strict=True)]
        )
        self.children: list[Child] = []
        self.results: SharedResults | None = None
        self._hosts = [ConfigsHost(callables) for _ in range(count)]
        file = open_shared_file()
        own_files: list[int] = []
        try:
            for host in self._hosts:
                own_files += [open_shared_file()] if count > 1 else []
                self.children.append(Child(timeout, folder, host, [file, *own_files[-1:]], holds_envs=True))
            parts = [
                {**request, "count": own, "part": {"first": first, "total": total}}
                for first, own in zip(self.firsts, self.counts, strict=True)
            ]
            self.facts: dict[str, Any] = self.call_each("open", parts)[0][0]
            row_shape = read_shape(self.facts["shape"]).observation.shape
            self.results = results = SharedResults(file, self.facts["layout"], self.counts, row_shape, copy=copy)
            shares = map(results.share_of, range(count), own_files or [file])
            self.call_each("share", [{"descriptor": file, **share} for share in shares])
        except BaseException:
            self.close()
            raise
        finally:
            for each in (file, *own_files):
                os.close(each)
        if count == 1:
            self.children[0].wait_awake()
        else:
            _spread_over_cores([child.pid for child in self.children])

    @property
    def is_gone(self) -> bool:
        return any(child.is_gone for child in self.children)

    @property
    def is_answering(self) -> bool:
        """Whether one of the caller's functions is running within a call."""
        return any(host.is_answering for host in self._hosts)

    def take_configs(self, configs: Configs | None) -> None:
        for host in self._hosts:
            host.configs = configs

    def send(self, name: str, requests: Sequence[bytes]) -> None:
        """Begins a call in each engine."""
        self._check_outside()
        try:
            for child, request in zip(self.children, requests, strict=True):
                child.send(name, request)
        except BaseException:
            self._recover()
            raise
        if self.results is not None:
            self.results.ring()

    def receive(self) -> list[Answer]:
        """Answers in the order of the envs, so that the caller's functions are called alike at any count."""
        answers, errors = [], []
        try:
            for child in self.children:
                try:
                    answers.append(child.receive())
                except Exception as error:
                    if child.why_gone:
                        raise
                    errors.append(error)
        except BaseException:
            self._recover()
            raise
        if errors:
            raise errors[0]
        return answers

    def call_each(self, name: str, messages: Sequence[Mapping[str, Any]], *arrays: bytes) -> list[Answer]:
        self.send(name, [request_of(name, *arrays, **message) for message in messages])
        return self.receive()

    def call_all(self, name: str, *arrays: bytes, **message: Any) -> list[Answer]:
        return self.call_each(name, [message] * len(self.children), *arrays)

    def call(self, worker: int, name: str, *arrays: bytes, **message: Any) -> Answer:
        self._check_outside()
        try:
            return self.children[worker].call(name, *arrays, **message)
        except BaseException:
            self._recover()
            raise

    def call_for(self, env: int, name: str, **message: Any) -> Answer:
        """A call about one env, to the engine that has it."""
        worker = bisect.bisect_right(self.firsts, env) - 1
        return self.call(worker, name, env=env - self.firsts[worker], **message)

    def close(self, *why: str) -> None:
        for child in self.children:
            child.close(*why)
        had_results, self.results = self.results is not None, None
        if had_results and (on_end := self._on_end()):
            on_end()

    def _check_outside(self) -> None:
        for host in self._hosts:
            if host.is_answering:
                raise InputError(
                    "An env cannot be called from a function that it is calling. Keep what you need apart."
                )

    def _recover(self) -> None:
        if not any(child.why_gone for child in self.children):
            for child in self.children:
                child.resync()
        if why := next((child.why_gone for child in self.children if child.why_gone), ""):
            self.close(why)
