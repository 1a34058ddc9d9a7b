"""An optional HTTP endpoint: `/health` for a supervisor and `/metrics` for Prometheus. It names no user or server."""

from __future__ import annotations

import logging
import math
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Protocol, cast

from bot.core.settings import SettingsError
from data import notes
from data.database import Database, StorageError

if TYPE_CHECKING:
    import discord
    from aiohttp import web
    from prometheus_client import CollectorRegistry, Metric

    from bot.client import TressetteBot

log = logging.getLogger(__name__)

FAILURE_SECONDS = 30  # for which a failed write counts: a nearly full disk takes the small probe, but not a move


class _Outbox(Protocol):
    counts: Mapping[str, int]
    is_cut_off: bool


class _Delivery(Protocol):
    outbox: _Outbox


class _OutboxCollector:
    """Reads the outbox's own counters. There is no outbox until the bot has logged in and loaded its cogs."""

    def __init__(self, bot: TressetteBot) -> None:
        self._bot = bot

    def collect(self) -> Iterator[Metric]:
        from prometheus_client.core import CounterMetricFamily

        meaning = "Messages sent, or skipped for a newer screen, by priority; pictures drawn, or left out under load"
        family = CounterMetricFamily("tressette_outbox", meaning, labels=["event"])
        if delivery := self._bot.get_cog("Delivery"):
            for event, count in cast(_Delivery, delivery).outbox.counts.items():
                family.add_metric([event], count)
        yield family


@asynccontextmanager
async def serving(bot: TressetteBot) -> AsyncIterator[None]:
    """Listen for as long as the block runs. With no port set, nothing is imported or bound."""
    host, port = bot.app.settings.health_host, bot.app.settings.health_port
    if port is None:
        yield
        return
    from aiohttp import web

    runner = web.AppRunner(_application(bot), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise SettingsError(f"TRESSETTE_HEALTH_PORT: cannot listen on {host!r}, port {port}: {reason}") from None
        log.info("Serving /health and /metrics on %s, port %d", host, port)
        yield
    finally:
        await runner.cleanup()


def _application(bot: TressetteBot) -> web.Application:
    from aiohttp import web
    from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

    registry = _registry(bot)

    async def health(_: web.Request) -> web.Response:
        checks = {"discord": _is_connected(bot) and _can_send(bot), "database": await _can_write(bot.app.database)}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    application = web.Application()
    application.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    return application


def _registry(bot: TressetteBot) -> CollectorRegistry:
    from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector

    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_OutboxCollector(bot))
    for name, meaning, read in (
        ("connected", "1 while every shard is connected to Discord", lambda: _is_connected(bot)),
        ("servers", "Servers that the bot is in", lambda: len(bot.guilds)),
        ("open_tables", "Lobbies and running games", lambda: sum(row.is_open for row in bot.app.tables.rows)),
        ("expert_effort", "Share of a full search that the expert's recent moves had", lambda: bot.app.computer.effort),
        ("gateway_latency_seconds", "Mean time to acknowledge a heartbeat", lambda: _finite(bot.latency)),
    ):
        Gauge(f"tressette_{name}", meaning, registry=registry).set_function(read)
    interactions = Counter("tressette_interactions", "Commands and clicks received", ["type"], registry=registry)

    async def on_interaction(interaction: discord.Interaction) -> None:
        interactions.labels(interaction.type.name).inc()

    bot.add_listener(on_interaction)
    return registry


def _is_connected(bot: TressetteBot) -> bool:
    return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())


def _can_send(bot: TressetteBot) -> bool:
    return not cast(_Delivery, bot.get_cog("Delivery")).outbox.is_cut_off


async def _can_write(database: Database) -> bool:
    try:
        await notes.write(database.write, "health checked", str(time.time()))
    except StorageError:
        return False
    return time.monotonic() - database.failed_at > FAILURE_SECONDS


def _finite(value: float) -> float:
    """Latency is infinite until the first heartbeat, which would spoil every average over it."""
    return value if math.isfinite(value) else math.nan
