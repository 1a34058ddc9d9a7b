"""The process that searches, so that the bot's own never stalls and never loads numba."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum, IntEnum
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

Answer = TypeVar("Answer")


class Part(Enum):
    """What the worker compiles, in this order. Each is a module with a `warm_up`."""

    EXPERT = "bot.computer.expert"
    COACH = "bot.computer.coach"


class WorkerFailed(Exception):
    """A job got no answer. The message never names a card."""


class WorkerLost(WorkerFailed):
    """The process is gone, and the same job may succeed in another."""


class Lane(IntEnum):
    """The process serves each lane on its own thread, so that a long job never holds up a move that is in a hurry."""

    MOVES = 0
    STEADY_MOVES = 1
    MORE_STEADY_MOVES = 2
    REVIEWS = 3


class Worker:
    """One life of the process. `call` blocks, and each lane is for one thread at a time."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._lanes, their_lanes = zip(*(context.Pipe() for _ in Lane), strict=True)
        news, their_news = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(their_lanes, their_news), name="search", daemon=True)
        self._process.start()
        for end in (*their_lanes, their_news):
            end.close()
        self._ended = threading.Event()
        # Each part's future gives None once it has compiled, or else the reason why it never will.
        self.faults: dict[Part, Future[WorkerFailed | None]] = {part: Future() for part in Part}
        threading.Thread(target=self._watch, args=(news,), name="search-watch", daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return not self._ended.is_set()

    def call(self, lane: Lane, patience: float, job: Callable[..., Answer], *arguments: Any) -> Answer:
        """Run a job in the process, which is stopped if it does not answer within `patience` seconds."""
        try:
            self._lanes[lane].send((job, arguments))
            if not self._lanes[lane].poll(patience):
                raise TimeoutError
            fault, answer = self._lanes[lane].recv()
        except (EOFError, OSError) as error:
            self.stop()
            raise WorkerLost(f"the worker stopped answering ({type(error).__name__})") from None
        if fault:
            raise WorkerFailed(fault)
        return cast(Answer, answer)

    def stop(self) -> None:
        self._process.kill()
        self._ended.wait()

    def _watch(self, news: Connection) -> None:
        with news, suppress(EOFError, OSError):
            while True:
                part, fault = news.recv()
                self.faults[part].set_result(WorkerFailed(fault) if fault else None)
        self._process.join()
        self._ended.set()
        for future in self.faults.values():
            if not future.done():
                future.set_result(WorkerLost("the worker died"))


def _work(lanes: tuple[Connection, ...], news: Connection) -> None:
    # Ctrl-C reaches the whole process group, and it is for the bot to decide when the worker stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would start a thread for each core, and none is used
    threading.Thread(target=_compile, args=(news,), daemon=True).start()
    for lane in lanes:
        threading.Thread(target=_serve, args=(lane,), daemon=True).start()
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)  # at once, whatever the other threads are in the middle of


def _serve(lane: Connection) -> None:
    with lane, suppress(EOFError, OSError):
        while True:
            job, arguments = lane.recv()
            lane.send(_attempt(job, *arguments))


def _compile(news: Connection) -> None:
    for part in Part:
        fault, _ = _attempt(lambda name: import_module(name).warm_up(), part.value)
        with suppress(OSError):
            news.send((part, fault))


def _attempt(job: Callable[..., Any], *arguments: Any) -> tuple[str | None, Any]:
    try:
        return None, job(*arguments)
    except ImportError as error:
        return str(error), None
    except Exception as error:  # noqa: BLE001 - the bot logs it
        return describe(error), None


def describe(error: Exception) -> str:
    """Name an error and its place. Its message is left out, because it may quote a hand."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {place.name}, {place.filename}:{place.lineno}"
