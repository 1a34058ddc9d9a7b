"""Computer players and reviews for a running bot, which must never wait long for either."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec

from bot.computer import review
from bot.computer.findings import Comparison
from bot.computer.players import Level, choose, search
from bot.computer.review import DealReview, ReviewUnavailable
from bot.computer.steady import SteadyQueue
from bot.computer.worker import Lane, Part, Worker, WorkerFailed, WorkerLost, describe
from bot.core.retry import retrying
from bot.engine import Game, Move, View

log = logging.getLogger(__name__)

MOST_WAITING = 16  # moves in the queue; with any more the network plays without search
LONGEST_WAIT = 0.5  # seconds in the queue, after which it does so too
RECENT_MOVES = 200  # over which the effort is averaged
MOVE_PATIENCE = 5.0  # seconds without an answer, after which the worker counts as hung
REVIEW_PATIENCE = 60.0
MOST_STARTS = 4  # in any one window
START_WINDOW = 600.0
LOG_INTERVAL = 60.0  # seconds between two lines with the same cause


class Computer:
    """Runs the expert in a worker process, thins its search under load, and lets medium play while there is none."""

    def __init__(self, *, search: bool = True) -> None:
        self._search = search
        self._is_running = False
        self._worker: Worker | None = None
        self._starts: deque[float] = deque(maxlen=MOST_STARTS)
        self._lanes = {lane: ThreadPoolExecutor(1, thread_name_prefix=f"search-{lane.name.lower()}") for lane in Lane}
        self._moves: set[asyncio.Future[tuple[Move, float]]] = set()
        self._steady = SteadyQueue(self._steady_move)
        self._efforts: deque[float] = deque(maxlen=RECENT_MOVES)
        self._logged: dict[str, float] = {}

    @property
    def effort(self) -> float:
        """The mean share of a full search that the expert's recent moves were given, from 0 to 1."""
        return sum(self._efforts) / len(self._efforts) if self._efforts else 1.0

    def start(self) -> None:
        """Start the worker, and return while it compiles."""
        self._is_running = self._search
        try:
            self._living_worker()
        except WorkerFailed as failure:
            self._note(str(failure))

    async def ready(self) -> bool:
        """Wait until the worker has compiled everything, and say whether it could."""
        try:
            for part in Part:
                await self._compiled(part)
        except WorkerFailed:
            return False
        return True

    async def close(self) -> None:
        self._is_running = False
        if self._worker:
            await asyncio.to_thread(self._worker.stop)

    async def move(self, view: View, level: Level, seed: int, steady: bool = False, place: int = 0) -> Move:
        """The move for the seat on turn.

        A `steady` one waits for a full search, so that load cannot change it. It queues with those of its `place`.
        """
        if level == Level.EXPERT and self._search:
            try:
                return await (self._steady.move(view, seed, place) if steady else self._prompt_move(view, seed))
            except WorkerFailed as failure:
                self._efforts.append(0.0)
                self._note(str(failure))
        try:
            return choose(view, Level.MEDIUM if level == Level.EXPERT else level, seed)
        except Exception as error:  # noqa: BLE001 - a fault in a player must not stop a table
            log.error("A computer player failed, and plays its first legal move: %s", describe(error))
            return view.legal_moves[0]

    async def review(self, game: Game, deal_number: int, progress: Callable[[float], None] | None = None) -> DealReview:
        """Review a finished deal, counted from 1, one move at a time."""
        steps = review.steps(game, deal_number)
        findings = []
        try:
            worker = await self._compiled(Part.COACH)
            for step in steps:
                if self._moves:
                    await asyncio.wait(self._moves)
                job = partial(worker.call, Lane.REVIEWS, REVIEW_PATIENCE, review.examine, *step)
                findings.append(await asyncio.get_running_loop().run_in_executor(self._lanes[Lane.REVIEWS], job))
                if progress:
                    progress(len(findings) / len(steps))
        except WorkerFailed as failure:
            log.warning("A review failed: %s", failure)
            raise ReviewUnavailable(str(failure)) from None
        return review.assemble(deal_number, steps, findings)

    async def justify(self, view: View, move: Move) -> Comparison | None:
        """Why a hinted move is better than another, unless none is clearly worse or the coach is not there."""
        try:
            worker = await self._compiled(Part.COACH)
            job = partial(worker.call, Lane.REVIEWS, REVIEW_PATIENCE, review.justify, view, move)
            return await asyncio.get_running_loop().run_in_executor(self._lanes[Lane.REVIEWS], job)
        except WorkerFailed as failure:
            log.debug("A hint has no reason: %s", failure)
            return None

    async def _prompt_move(self, view: View, seed: int) -> Move:
        worker = self._living_worker()
        fault = worker.faults[Part.EXPERT]
        if not fault.done():
            raise WorkerFailed("the worker is still compiling")
        if reason := fault.result():
            raise reason
        job = partial(self._ask, worker, view, seed, time.monotonic())
        future = asyncio.get_running_loop().run_in_executor(self._lanes[Lane.MOVES], job)
        self._moves.add(future)
        try:
            move, effort = await future
        finally:
            self._moves.discard(future)
        self._efforts.append(effort)
        return move

    def _ask(self, worker: Worker, view: View, seed: int, queued_at: float) -> tuple[Move, float]:
        """Runs on the lane's thread. The moves that are waiting share the effort of two."""
        waiting = len(self._moves)
        is_late = waiting > MOST_WAITING or time.monotonic() - queued_at > LONGEST_WAIT
        effort = 0.0 if is_late else 2 / max(2, waiting)
        return worker.call(Lane.MOVES, MOVE_PATIENCE, search, view, seed, effort), effort

    async def _steady_move(self, lane: Lane, view: View, seed: int) -> Move:
        async def ask() -> Move:
            worker = await self._compiled(Part.EXPERT)
            job = partial(worker.call, lane, MOVE_PATIENCE, search, view, seed)
            return await asyncio.get_running_loop().run_in_executor(self._lanes[lane], job)

        move = await retrying(ask, lambda error: isinstance(error, WorkerLost), first=1, longest=30)
        self._efforts.append(1.0)
        return move

    async def _compiled(self, part: Part) -> Worker:
        """Wait without a thread, of which the loop has few, and without cancelling the wait of others."""
        worker = self._living_worker()
        if fault := await asyncio.shield(asyncio.wrap_future(worker.faults[part])):
            raise fault
        return worker

    def _living_worker(self) -> Worker:
        if not self._is_running:
            raise WorkerFailed("the worker is not running")
        if self._worker and self._worker.is_alive:
            return self._worker
        if find_spec("numba") is None:
            raise WorkerFailed("numba is not installed")
        if len(self._starts) == MOST_STARTS and time.monotonic() - self._starts[0] < START_WINDOW:
            raise WorkerLost("the worker keeps dying")
        if self._worker:
            log.warning("The search worker died, and is being started again")
        self._starts.append(time.monotonic())
        try:
            self._worker = Worker()
        except OSError as error:
            raise WorkerLost(f"the worker cannot start ({error})") from None
        return self._worker

    def _note(self, cause: str) -> None:
        now = time.monotonic()
        if self._search and now - self._logged.get(cause, -LOG_INTERVAL) >= LOG_INTERVAL:
            self._logged[cause] = now
            log.warning("Medium plays in place of expert: %s", cause)
