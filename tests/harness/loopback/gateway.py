"""The gateway: shards, numbered events, and a resume that replays what was missed."""

import asyncio
import json
import secrets
import time
from collections import Counter, deque
from contextlib import asynccontextmanager, suppress

from aiohttp import WSMsgType, web

from tests.harness.loopback import shapes

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
GUILDS, GUILD_MESSAGES, DIRECT_MESSAGES, PRIVILEGED = 1 << 0, 1 << 9, 1 << 12, 1 << 1 | 1 << 8 | 1 << 15
REPLAYABLE = 2000


class Session:
    """One login of one shard, which outlives its connection."""

    def __init__(self, intents):
        self.id = secrets.token_hex(8)
        self.intents = intents
        self.sequence = 0
        self.sent = deque(maxlen=REPLAYABLE)
        self.outbox = None  # while it has a connection
        self.socket = None

    def dispatch(self, name, data, delay=0):
        self.sequence += 1
        frame = json.dumps({"t": name, "s": self.sequence, "op": DISPATCH, "d": data})
        self.sent.append((self.sequence, frame))
        if self.outbox:
            self.outbox.put_nowait((time.monotonic() + delay, frame))


class Gateway:
    """Sends events to whichever bot has logged in."""

    def __init__(self, world, shards):
        self.world = world
        self.shards = shards
        self.sessions = {}  # by shard
        self.counts = Counter()  # of "identify", "heartbeat", "resume" and "replayed"
        self.open = asyncio.Event()  # cleared, it keeps a bot that is connecting waiting
        self.open.set()

    @property
    def is_connected(self):
        return sum(session.outbox is not None for session in self.sessions.values()) == self.shards

    def shard_of(self, guild_id):
        return ((guild_id or 0) >> 22) % self.shards

    def dispatch(self, guild_id, name, data):
        """Send an event, or keep it for a resume. With no session at all it is lost, as it is on Discord."""
        session = self.sessions.get(self.shard_of(guild_id))
        messages = GUILD_MESSAGES if guild_id else DIRECT_MESSAGES
        needed = {"MESSAGE": messages, "INTERACTION": 0}.get(name.partition("_")[0], GUILDS)
        if session and session.intents & needed == needed:
            for _ in range(1 + self.world.faults.duplicates()):
                session.dispatch(name, data, self.world.faults.delay())

    async def disconnect(self, code=4000):
        """Close every connection, losing the frames on their way. With the default code a bot may resume."""
        connected = [session for session in self.sessions.values() if session.outbox]
        for session in connected:
            session.outbox = None
        await asyncio.gather(*(session.socket.close(code=code) for session in connected))

    @asynccontextmanager
    async def down(self, *, fresh=False):
        """Keep the bot out for a while. It then resumes; or, if `fresh`, logs in anew, not told what it missed."""
        self.open.clear()
        await self.disconnect()
        if fresh:
            self.sessions.clear()
        try:
            yield
        finally:
            self.open.set()

    async def serve(self, request):
        await self.open.wait()
        await self.world.link.wait()
        socket, outbox = web.WebSocketResponse(compress=False, timeout=1), asyncio.Queue()
        writer = asyncio.create_task(self._write(socket, outbox))
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self._receive(socket, outbox, json.loads(frame.data))
        finally:
            writer.cancel()
            for session in self.sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
        return socket

    async def _write(self, socket, outbox):
        with suppress(ConnectionError):
            while True:
                due, frame = await outbox.get()
                if due > time.monotonic():
                    await asyncio.sleep(due - time.monotonic())
                await self.world.link.wait()
                await socket.send_str(frame)

    async def _receive(self, socket, outbox, frame):
        operation, data = frame["op"], frame["d"]
        if operation == HEARTBEAT:
            self.counts["heartbeat"] += 1
            # Never at once, for discord.py notes that it has sent a heartbeat only a moment afterwards.
            delay = max(0.02, self.world.faults.delay() + self.world.faults.delay())
            asyncio.get_running_loop().call_later(delay, outbox.put_nowait, (0, json.dumps({"op": ACK})))
        elif operation in (IDENTIFY, RESUME) and data["token"] != shapes.TOKEN:
            await socket.close(code=4004)
        elif operation == IDENTIFY:
            await self._identify(socket, outbox, data)
        elif operation == RESUME:
            await self._resume(socket, outbox, data)

    async def _identify(self, socket, outbox, data):
        shard, shards = data.get("shard", (0, 1))
        if shards != self.shards or data["intents"] & PRIVILEGED:
            await socket.close(code=4011 if shards != self.shards else 4014)
            return
        self.counts["identify"] += 1
        session = self.sessions[shard] = Session(data["intents"])
        session.socket, session.outbox = socket, outbox
        guilds = [each for each in self.world.guilds.values() if each.has_bot and self.shard_of(each.id) == shard]
        ready = {
            "v": 10,
            "user": shapes.BOT.json(),
            "guilds": [{"id": str(each.id), "unavailable": True} for each in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.world.gateway_url,
            "shard": [shard, shards],
            "application": {"id": str(shapes.APPLICATION_ID), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.json())

    async def _resume(self, socket, outbox, data):
        session = next((each for each in self.sessions.values() if each.id == data["session_id"]), None)
        if session is None or session.sent[0][0] > data["seq"] + 1:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        missed = [frame for number, frame in session.sent if number > data["seq"]]
        self.counts.update(resume=1, replayed=len(missed))
        session.socket, session.outbox = socket, outbox
        for frame in missed:
            outbox.put_nowait((0, frame))
        session.dispatch("RESUMED", {})
