"""simcord's Discord, in real time, with a server and some people in it.

simcord's own `Env` stops the clock and waits for the bot to finish after each action, which suits a test and not a
game. So this connects the bot to the same backend by hand, through names that hold for the pinned version only.
"""

from __future__ import annotations

import asyncio
from base64 import b64decode
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from typing import Any

import discord
from simcord import _dpy_internals as wiring
from simcord._clock import Clock
from simcord.backend import Backend, serializers
from simcord.backend.models import Guild, Interaction
from simcord.gateway import ShardRouter
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

from bot.client import ANSWER_SECONDS, TressetteBot
from bot.demo import places
from bot.demo.person import Person

NAMES = ("Anna", "Bruno", "Carla", "Dino", "Elsa", "Frane", "Gina", "Ivo")  # enough for an evening at two tables
MANAGER = discord.Permissions(manage_guild=True, manage_roles=True)


class _RealClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class Simulation:
    """The server Osteria, which the first person manages, and each person's DMs."""

    def __init__(self, locale: str) -> None:
        self.backend = backend = Backend(clock=_RealClock())
        self.emoji: dict[int, bytes] = {}  # simcord takes note of an upload but does not keep its image
        self.changed = asyncio.Event()  # set, and replaced, whenever anything may have changed
        backend.bot_user.name = "Tressette"
        self.people = [Person(backend, backend.make_user(name).id, locale) for name in NAMES]
        ids = [person.id for person in self.people]
        self.guild = guild = backend.create_guild("Osteria")
        manager = backend.create_role(guild.id, "Manager", permissions=MANAGER.value)
        backend.create_role(guild.id, "Champion")
        self.channel_id = backend.create_channel(guild.id, "tressette").id
        backend.create_channel(guild.id, "bar")
        for user_id in ids:
            backend.add_member(guild.id, user_id, roles=[manager.id] if user_id == ids[0] else [])
            backend.get_dm_channel(user_id)
        places.open_chat(backend, ids[:2])
        places.open_chat(backend, ids[:4])
        places.open_other_server(backend, ids, "piazza")
        backend.subscribers.append(self._keep_threads)

    def _keep_threads(self, event: str, payload: Mapping[str, Any]) -> None:
        """On Discord a message reopens its thread and adds whoever it mentions. simcord does neither."""
        thread = self.backend.channels.get(int(payload["channel_id"])) if event == "MESSAGE_CREATE" else None
        if thread is None or thread.thread_metadata is None:
            return
        if thread.thread_metadata.archived:
            self.backend.edit_channel(thread.id, {}, thread_metadata={"archived": False})
        for user_id in self.backend.get_message(thread.id, int(payload["id"])).ping_user_ids:
            self.backend.add_thread_member(thread.id, user_id)

    def note_change(self) -> None:
        self.backend.transcript.clear()  # simcord's logs are for tests, and would only grow
        self.backend.http_requests.clear()
        self.changed.set()
        self.changed = asyncio.Event()

    async def answer(self, interaction: Interaction) -> bool:
        """Wait for the bot's first answer for as long as Discord does, and say whether it came."""
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_SECONDS):
                while not interaction.responded:
                    await self.changed.wait()
        return interaction.responded

    @asynccontextmanager
    async def connected(self, bot: TressetteBot, *, just_added: bool = False) -> AsyncIterator[None]:
        """Log the bot in, to find the server there or to be added to it.

        Only tasks that are started inside this block can answer its interactions.
        """
        wiring.install_http(bot, _BotRequests(self))
        wiring.set_guild_ready_timeout(bot, 0)
        previous = wiring.set_webhook_adapter(_TokenRequests(self.backend, self.note_change))
        state = wiring.get_state(bot)
        state.shard_count, state.shard_ids = 1, [0]
        gateway = ShardRouter(self.backend, state, bot.dispatch, 1, (0,))
        try:
            await bot.login("demo")
            wiring.install_shards(bot, gateway.shards)
            self.backend.subscribers.append(gateway.feed)
            gateway.identify(0)
            if just_added:
                await bot.wait_until_ready()
            self.backend.emit("GUILD_CREATE", server_event(self.backend, self.guild, is_new=just_added))
            await bot.wait_until_ready()
            yield
        finally:
            self.backend.subscribers.clear()
            wiring.clear_shards(bot)
            await bot.finish_answering()
            await bot.close()
            wiring.reset_webhook_adapter(previous)


def server_event(backend: Backend, guild: Guild, *, is_new: bool) -> dict[str, Any]:
    """A GUILD_CREATE. Discord leaves `unavailable` out for a server that has just added the bot; simcord never does."""
    event = serializers.guild_create_payload(backend, guild)
    return {key: value for key, value in event.items() if not (is_new and key == "unavailable")}


class _BotRequests(FakeHTTPClient):
    """Requests with the bot's token."""

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation.backend, asyncio.get_running_loop())
        self._simulation = simulation

    async def request(self, route: discord.http.Route, **keywords: Any) -> Any:
        answer = await super().request(route, **keywords)
        if (route.method, route.path) == ("POST", "/applications/{application_id}/emojis"):
            self._simulation.emoji[int(answer["id"])] = b64decode(keywords["json"]["image"].partition(",")[2])
        if route.path == "/oauth2/applications/@me":
            answer["integration_types_config"] = {str(places.SERVER_INSTALL): {}, str(places.USER_INSTALL): {}}
        self._simulation.note_change()
        return answer


class _TokenRequests(FakeWebhookAdapter):
    """Requests with an interaction's token."""

    def __init__(self, backend: Backend, note_change: Callable[[], None]) -> None:
        super().__init__(backend)
        self._note_change = note_change

    async def request(self, route: Any, session: Any, **keywords: Any) -> Any:
        answer = await super().request(route, session, **keywords)
        self._note_change()
        return answer
