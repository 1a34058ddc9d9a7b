"""Stands where aiohttp and the gateway's socket would, so that all of discord.py's own retrying and waiting runs."""

import asyncio
import json
import time
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

import aiohttp

from tests.harness.loopback.errors import ApiError, AttachmentGone
from tests.harness.loopback.messages import File
from tests.harness.loopback.rest import ROUTES
from tests.harness.simulation.schedule import Fate

HELD, LATE, HUNG = 20, 25, 300  # seconds; aiohttp gives up after the last
GATEWAY_DELAY = 0.4  # at most
GLOBAL_WAITS = (1.2, 17, 65)
_HEADERS = {"content-type": "application/json", "Via": "1.1 google"}
_ALLOWANCE = {"X-Ratelimit-Limit": "50", "X-Ratelimit-Remaining": "49", "X-Ratelimit-Reset-After": "1"}


@dataclass
class Response:
    """As much of aiohttp's as discord.py reads."""

    status: int
    body: str
    reason = ""
    headers = _HEADERS | _ALLOWANCE

    async def text(self, encoding):
        return self.body


class Link:
    """One process's connection to Discord."""

    def __init__(self, world, tell):
        self.world, self.tell = world, tell
        self.fates = deque()
        self.hear = None  # takes the gateway's events, once the bot is ready
        self.quiet_from = 0  # when the last request ended
        self.open = 0
        self.malformed = []
        self._on_the_way = {}  # requests that Discord has yet to carry out
        self._limited_until = 0
        self._events = deque()

    def dispatch(self, guild_id, name, data):
        """The gateway keeps its events in order, and they race the responses."""
        if self.hear and name != "MESSAGE_UPDATE":
            fate = self.fates[0] if self.fates else Fate()
            for _ in range(1 + (fate.fault == "event twice")):
                self._events.append((name, json.dumps(data)))
                asyncio.get_running_loop().call_later(min(fate.there, GATEWAY_DELAY), self._next_event)

    def _next_event(self):
        name, data = self._events.popleft()
        if self.hear:
            self.hear(name, json.loads(data))

    def cut(self, random):
        """The process has died. What it had sent lands now, in any order, or never."""
        self.hear, sent = None, list(self._on_the_way)
        for carry_out in random.sample(sent, random.randint(0, len(sent))):
            carry_out()
        self._on_the_way.clear()

    @asynccontextmanager
    async def request(self, method, url, *, data=None, params=None, **_):
        fate, loop = self.fates.popleft() if self.fates else Fate(), asyncio.get_running_loop()
        fault, outcome = fate.fault, loop.create_future()
        path = url.partition("/api/v10")[2]
        body, uploads = (params or {}, {}) if method == "GET" else _parse(data)

        def carry_out():
            if self._on_the_way.pop(carry_out, False):
                response = self._serve(method, path, body, uploads, fate)
                if not outcome.done():
                    outcome.set_result(response)

        self.open += 1
        try:
            if fault not in ("lost", "hung"):
                self._on_the_way[carry_out] = True
                loop.call_later(fate.there + {"held": HELD, "late": LATE}.get(fault, 0), carry_out)
            if fault in ("lost", "late", "hung", "lost response", "hung response"):
                await asyncio.sleep(HUNG if "hung" in fault else fate.there + fate.back)
                raise TimeoutError if "hung" in fault else aiohttp.ServerDisconnectedError
            response = await outcome
            await asyncio.sleep(fate.back + HELD * (fault == "held response"))
        finally:
            self.open, self.quiet_from = self.open - 1, time.monotonic()
        yield Response(502, "{}") if fault == "repeated" else response

    def _serve(self, method, path, body, uploads, fate):
        bucket, handler, match = next(
            (bucket, handler, match)
            for verb, pattern, bucket, handler in ROUTES
            if verb == method and (match := pattern.fullmatch(path))
        )
        now, is_the_bots = time.monotonic(), bucket not in (None, "token")
        if fate.fault == "global 429" and is_the_bots:
            self._limited_until = now + GLOBAL_WAITS[int(fate.back * 100) % len(GLOBAL_WAITS)]
        if is_the_bots and now < self._limited_until:
            response = Response(429, json.dumps({"retry_after": self._limited_until - now + 0.01, "global": True}))
        elif fate.fault in ("503", "429"):
            response = Response(int(fate.fault), json.dumps({"retry_after": fate.back}))
        else:
            response = self._carry_out(partial(handler, self.world, body, uploads, *match.groups()))
        self.tell(
            f"{handler.__name__} {fate.fault} -> {response.status} {response.body[:60] * (response.status > 299)}"
        )
        return response

    def _carry_out(self, handle):
        try:
            result = handle()
        except ApiError as error:
            if error.code in (50006, 50035) and not isinstance(error, AttachmentGone):
                self.malformed.append(str(error))
            return Response(error.status, json.dumps(error.json()))
        return Response(200, json.dumps(result or {}))


def _parse(data):
    if not isinstance(data, aiohttp.FormData):
        return json.loads(data or "{}"), {}
    (_, _, body), *files = data._fields
    return json.loads(body), {str(n): File(about["filename"], file.read()) for n, (about, _, file) in enumerate(files)}
