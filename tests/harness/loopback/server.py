"""HTTP in front of the world: authorisation, rate limits, latency and injected failures."""

import asyncio
import json
import re
import time
from collections import Counter
from contextlib import contextmanager, suppress
from email.utils import formatdate

from aiohttp import web

from tests.harness import schemas
from tests.harness.loopback import shapes, webhooks  # noqa: F401 (it adds to the routes)
from tests.harness.loopback.errors import ApiError, AttachmentGone
from tests.harness.loopback.faults import Failure, Faults, Wait
from tests.harness.loopback.limits import Limited, Limits
from tests.harness.loopback.messages import File
from tests.harness.loopback.rest import ROUTES
from tests.harness.loopback.world import World

API = "/api/v10"
MAX_REQUEST_BYTES = 25 * 1024 * 1024
_FAILED_WITH = {Failure.ERROR: 500, Failure.UNAVAILABLE: 503, Failure.DONE_THEN_ERROR: 502}
_NOT_CARRIED_OUT = {Failure.ERROR, Failure.UNAVAILABLE, Failure.DROPPED, Failure.HANG}
_NO_RESPONSE = {Failure.DROPPED, Failure.HANG, Failure.DONE_THEN_DROPPED}
_BLOCK_PAGE = (
    "<!DOCTYPE html>\n<html><head><title>Access denied</title></head>\n<body>You have been blocked</body></html>"
)


class Loopback(World):
    """Use it with `async with`. It listens on a free port of 127.0.0.1, and is reached by name as Discord is."""

    def __init__(self, faults=None, *, rate_limits=True, shards=1, strict=True):
        super().__init__(faults or Faults(), shards)
        self.strict = strict
        self.limits = Limits(rate_limits)
        self.api_url = None
        self.bot = None  # the process that was last launched against it
        self.block_page = None  # the status with which a firewall's page comes back in place of every answer
        self.clock_ahead = 0  # seconds by which the Date header is ahead of this machine's clock
        self.requests = Counter()  # by route and status
        self.malformed = []  # requests that Discord would never accept, each of which is a bug in the bot

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.api_url, self.gateway_url = f"http://localhost:{port}{API}", f"ws://localhost:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def count(self, route=None, status=None):
        return sum(n for (name, code), n in self.requests.items() if route in (None, name) and status in (None, code))

    async def quiet(self, seconds=0.1):
        """Wait until no request has been served for this long."""
        before = None
        while before != (before := self.count()):  # noqa: ASYNC110
            await asyncio.sleep(seconds)

    @contextmanager
    def cut(self):
        """Cut the link silently: no connection closes, and nothing passes either way until the block ends."""
        self.link.clear()
        try:
            yield
        finally:
            self.link.set()

    async def _handle(self, request):
        if self.block_page:
            return web.Response(status=self.block_page, text=_BLOCK_PAGE, content_type="text/html")
        if not request.path.startswith(API):
            return await self.gateway.serve(request)
        for method, pattern, bucket, handler in ROUTES:
            if method == request.method and (match := pattern.fullmatch(request.path, len(API))):
                with suppress(ConnectionError):  # the bot died or gave up in mid-request
                    return await self._serve(request, bucket, handler, match.groups())
                return web.Response()
        self.malformed.append(f"{request.method} {request.path}: no such route")
        return _json({"message": "404: Not Found", "code": 0}, 404)

    async def _serve(self, request, bucket, handler, arguments):
        content = await request.content.read()
        if not self.link.is_set():
            await self.link.wait()
            if request.transport is None:
                raise ConnectionError  # the bot gave up before any of it arrived
        # Logging in is spared random failures: a bot that cannot log in exits, and its supervisor starts it again.
        failure = self.faults.failure_for(handler.__name__, content, at_random=request.method != "GET")
        held = {Failure.SLOW: self.faults.slow_seconds, Failure.HANG: self.faults.hang_seconds}.get(failure, 0)
        await _wait(self.faults.delay() + self.faults.upload_time(content) + held)
        response = web.Response()
        if isinstance(failure, Wait):
            self.limits.impose(failure, bucket, _major(bucket, arguments))
        if failure is Failure.LIMITED:
            response = _limited(Limited(0.2, "shared"))
        elif isinstance(failure, int):
            response = _refused(ApiError(failure))
        elif failure not in _NOT_CARRIED_OUT:
            response = self._carry_out(request, content, bucket, handler, arguments)
        if failure in _FAILED_WITH:
            response = web.Response(status=_FAILED_WITH[failure], text="upstream connect error")
        self.requests[handler.__name__, 0 if failure in _NO_RESPONSE else response.status] += 1
        await _wait(self.faults.delay() + self.faults.slow_seconds * (failure is Failure.SLOW_ANSWER))
        await self.link.wait()
        if self.clock_ahead:
            response.headers["Date"] = formatdate(time.time() + self.clock_ahead, usegmt=True)
        if failure in _NO_RESPONSE and request.transport:
            request.transport.abort()
        return response

    def _carry_out(self, request, content, bucket, handler, arguments):
        headers = {}
        try:
            if len(content) > MAX_REQUEST_BYTES:
                raise ApiError(40005)
            if bucket and bucket != "token":
                if request.headers.get("Authorization") != f"Bot {shapes.TOKEN}":
                    raise ApiError(0)
                self.limits.count_global()
            if bucket:
                headers = self.limits.count(bucket, _major(bucket, arguments))
            body, uploads = _parse(request.headers.get("Content-Type", ""), content)
            self.malformed += schemas.problems(request.method, request.path.removeprefix(API), body)
            result = handler(self, request.query if request.method == "GET" else body, uploads, *arguments)
        except Limited as limited:
            return _limited(limited)
        except ApiError as error:
            if error.code in (40005, 50006, 50035) and not isinstance(error, AttachmentGone):
                self.malformed.append(f"{handler.__name__}: {error}")
            return _refused(error, headers)
        return web.Response(status=204, headers=headers) if result is None else _json(result, 200, headers)


def _major(bucket, arguments):
    """What a bucket is counted for: a token, or else a channel or a server."""
    return arguments[1] if bucket == "token" else arguments[:1]


def _parse(content_type, content):
    """The JSON body, and the uploaded files by their number."""
    if not content_type.startswith("multipart/"):
        return json.loads(content or b"{}"), {}
    body, uploads = {}, {}
    for part in content.split(b"--" + content_type.partition("boundary=")[2].encode())[1:-1]:
        head, _, data = part.partition(b"\r\n\r\n")
        if upload := re.search(r'name="files\[(\d+)\]"; filename="([^"]+)"', head.decode()):
            uploads[upload[1]] = File(upload[2], data[:-2])
        else:
            body = json.loads(data)
    return body, uploads


def _json(body, status, headers=()):
    # discord.py wants exactly this content type, and takes a 429 with no Via for a ban by Cloudflare.
    headers = {**dict(headers), "Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _refused(error, headers=()):
    return _json(error.json(), error.status, headers)


def _limited(limited):
    return _json(limited.body, 429, limited.headers)


async def _wait(seconds):
    if seconds:
        await asyncio.sleep(seconds)
