"""The one door for every interaction: it drops duplicates, checks access, finds the handler and answers errors."""

from __future__ import annotations

import asyncio
import inspect
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, cast, get_type_hints

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.engine import Card
from bot.table.place import Venue
from bot.text.refusal import Refusal
from bot.text.translations import N_
from cogs.delivery.faults import NETWORK_ERRORS, Fault, fault_of
from cogs.interactions import replies
from cogs.interactions.throttle import Throttle
from data.database import StorageError

if TYPE_CHECKING:
    from bot.client import TressetteBot

log = logging.getLogger(__name__)

TAPS, TAP_SECONDS = 40, 10  # a card that is played starts the count again
REMEMBERED_INTERACTIONS = 5000


class Access(Enum):
    """Where a command or a button works, and for whom."""

    ANYWHERE = auto()  # DMs, groups and servers without the bot too
    SERVER = auto()  # one that has the bot
    MANAGER = auto()


class Answered(Exception):
    """The tap has had its answer, so its handler is to go no further."""


def _whole_number(text: str) -> int:
    if not 0 <= int(text) < 2**63:
        raise ValueError(text)
    return int(text)


_READERS: dict[object, Callable[[str], object]] = {
    bool: lambda text: bool(["0", "1"].index(text)),
    int: _whole_number,
    Card: Card.parse,
    list[str]: str.split,
    list[int]: lambda text: list(map(_whole_number, text.split())),
}


@dataclass(frozen=True, slots=True)
class _Route:
    access: Access
    handler: Callable[..., Awaitable[None]]
    readers: tuple[Callable[[str], object], ...]
    required: int


class Router(commands.Cog):
    """Takes every command and click to its handler."""

    def __init__(self, bot: TressetteBot) -> None:
        self.throttle = Throttle(TAPS, TAP_SECONDS, bot.app.timekeeper.now)
        self._routes: dict[str, _Route] = {}
        self._seen: dict[int, None] = {}
        self._players = app_commands.Group(name="tressette", description=N_("Play Tressette"))
        self._managers = app_commands.Group(
            name="tressette-admin",
            description=N_("Manage Tressette in this server"),
            default_permissions=discord.Permissions(manage_guild=True),
            guild_only=True,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
        )
        bot.tree.add_command(self._players)
        bot.tree.add_command(self._managers)
        bot.tree.gate = self
        self._answering = bot.answering

    def group_for(self, access: Access) -> app_commands.Group:
        return self._managers if access is Access.MANAGER else self._players

    def add(self, action: str, access: Access, handler: Callable[..., Awaitable[None]]) -> None:
        assert action not in self._routes, action
        hints = get_type_hints(handler)
        parameters = list(inspect.signature(handler).parameters.values())[1:]
        readers = tuple(_READERS.get(hints[each.name], hints[each.name]) for each in parameters)
        self._routes[action] = _Route(access, handler, readers, sum(each.default is each.empty for each in parameters))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        if not self._take_in_hand(interaction):
            return
        try:
            self._count_tap(interaction)
            route, arguments = self._find(interaction)
            _check_access(interaction, route.access)
            with suppress(Answered):
                await route.handler(interaction, *arguments)
        except Exception as error:  # noqa: BLE001
            await self.answer_error(interaction, error)

    async def admit(self, interaction: discord.Interaction) -> bool:
        if not self._take_in_hand(interaction):
            return False
        if interaction.type is InteractionType.autocomplete:
            return True
        try:
            self._count_tap(interaction)
            if interaction.command:
                _check_access(interaction, interaction.command.extras["access"])
        except Refusal as refusal:
            await self.answer_error(interaction, refusal)
            return False
        return True

    async def answer_error(self, interaction: discord.Interaction, error: Exception) -> None:
        """Tell a user's mistake from an outage, and both from a bug."""
        t = replies.language_of(interaction)
        where = f"server={interaction.guild_id} channel={interaction.channel_id}"
        if isinstance(error, Refusal):
            sentence = replies.in_words(interaction, error)
        elif isinstance(error, StorageError):
            log.error("The database refused a request: %s: %s", where, error)
            sentence = t("That could not be saved and nothing has changed, so try again in a moment.")
        elif isinstance(error, NETWORK_ERRORS) and fault_of(error) is Fault.FILTERED:
            sentence = t("This server's filter blocks my answer, so ask a manager to exempt me from AutoMod.")
        elif isinstance(error, NETWORK_ERRORS) and fault_of(error) is not Fault.REJECTED:
            log.warning("An answer did not reach Discord: %s: %r", where, error)
            return
        else:
            reference = secrets.token_hex(4)
            log.error("Bug %s: %s", reference, where, exc_info=error)
            sentence = t(
                "Sorry, that went wrong: try again, or give the bot's host the reference `{code}`.", code=reference
            )
        with suppress(*NETWORK_ERRORS):
            await replies.say(interaction, sentence)

    def _take_in_hand(self, interaction: discord.Interaction) -> bool:
        """False for a duplicate: the gateway can deliver an event twice."""
        if interaction.id in self._seen:
            return False
        if handler := asyncio.current_task():
            self._answering.watch(handler)
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED_INTERACTIONS:
            del self._seen[next(iter(self._seen))]
        return True

    def _count_tap(self, interaction: discord.Interaction) -> None:
        if not self.throttle.allows(interaction.user.id):
            message = N_("That is more than {limit} taps in {seconds} seconds, so wait a moment.")
            raise Refusal(message, limit=TAPS, seconds=TAP_SECONDS)

    def _find(self, interaction: discord.Interaction) -> tuple[_Route, list[object]]:
        data: dict[str, Any] = dict(interaction.data or {})
        action, *parts = str(data.get("custom_id", "")).split(":")
        parts += [*data.get("values", ()), *_form_answers(data)]
        route = self._routes.get(action)
        if route and route.required <= len(parts) <= len(route.readers):
            with suppress(ValueError):
                return route, [read(part) for read, part in zip(route.readers, parts, strict=False)]
        raise unknown_button()


def unknown_button() -> Refusal:
    return Refusal(N_("That button does not work any more, so use `/tressette table` or `/tressette new`."))


def _form_answers(parent: dict[str, Any]) -> Iterator[str]:
    """One for each field. What is chosen in a select has no spaces, so they can part the choices."""
    for child in [*parent.get("components", ()), *([parent["component"]] if "component" in parent else ())]:
        if "custom_id" in child:
            yield child.get("value") or " ".join(child.get("values") or ())
        yield from _form_answers(child)


def _check_access(interaction: discord.Interaction, access: Access) -> None:
    if access is not Access.ANYWHERE and interaction.guild_id is None:
        raise Refusal(N_("This works only in a server, so use it in one of its channels."))
    if access is Access.SERVER and replies.place_of(interaction).venue is not Venue.CHANNEL:
        link = cast("TressetteBot", interaction.client).invite_link
        raise Refusal(N_("This needs me as a member of the server, so ask a manager to [add me]({link})."), link=link)
    if access is Access.MANAGER and not interaction.permissions.manage_guild:
        raise Refusal(N_("This needs the Manage Server permission, so ask somebody who has it."))
