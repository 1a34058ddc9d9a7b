"""The test that setup offers. It does each thing that the bot assumes of Discord, the way that a game would."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version

import discord
from discord import Interaction

from bot.client import TressetteBot
from bot.table.sample import sample_scene
from bot.text.refusal import Refusal
from bot.text.translations import N_, Language
from cogs.delivery.answers import answer
from cogs.delivery.faults import NETWORK_ERRORS
from cogs.delivery.live import LiveMessage
from cogs.delivery.message import Message, Priority, fixed
from cogs.delivery.outbox import Outbox
from cogs.delivery.writers import ChannelWriter, TokenWriter, Writer
from cogs.interactions import replies
from cogs.interactions.feature import Feature, click
from cogs.interactions.permissions import MissingPermission, missing_permission
from cogs.interactions.router import Access
from cogs.interactions.threads import create_thread, parent_for_threads, require_threads
from cogs.interactions.throttle import Throttle
from cogs.table.screens.table import table_screen
from cogs.ui.blocks import BAIZE, GOLD, GREY, Button, Screen, custom_id, lines, rows

TESTS, TEST_MINUTES = 3, 10  # in one server
STEP_SECONDS = 30


class SelfTest(Feature):
    """`tressette doctor` cannot try what needs an interaction, so a manager lends one."""

    def __init__(self, bot: TressetteBot) -> None:
        super().__init__(bot)
        self._tests = Throttle(TESTS, TEST_MINUTES * 60, bot.app.timekeeper.now)

    @click("selftest", Access.MANAGER)
    async def run(self, interaction: Interaction) -> None:
        if not self._tests.allows(replies.place_of(interaction).guild_id):
            message = N_("This server has had {limit} tests within {minutes} minutes, so wait a little.")
            raise Refusal(message, limit=TESTS, minutes=TEST_MINUTES)
        await _Test(self, interaction).run()


class _Failed(Exception):
    """Discord did not do as assumed. The argument is for a bug report, and so is not translated."""


@dataclass(frozen=True, slots=True)
class _Finding:
    step: str
    seconds: float
    fault: str | None = None  # for a bug report
    advice: str | None = None  # where the manager can mend it


class _Probe(LiveMessage):
    """A message like any other, whose feature waits to hear what became of each screen."""

    def __init__(self, outbox: Outbox, writer: Writer) -> None:
        self._news = asyncio.Event()
        super().__init__(outbox, writer, "test", self._news.set)
        self.is_once = True

    async def put(self, screen: Screen | None) -> Message | None:
        self.fault = None
        self.show(fixed(screen), Priority.TURN)
        while not (self.is_settled or self.fault):
            self._news.clear()
            await self._news.wait()
        if self.fault and (screen or self.messages):
            raise _Failed(repr(self.error) if self.error else self.fault.name)
        return self.newest


class _Test:
    def __init__(self, cog: Feature, interaction: Interaction) -> None:
        self._interaction, self._outbox, self._bot = interaction, cog.outbox, cog.bot
        self._t = t = replies.language_of(interaction)
        self._table = table_screen(t, cog.delivery.emoji.faces(t), sample_scene(cog.app.chance.secret()))
        self._private = _Probe(cog.outbox, TokenWriter(private=True))
        self._busy = Screen.of(t("Testing…"), colour=GREY)
        self._posted: list[_Probe] = []
        self._threads: list[discord.Thread] = []
        self._announcements: list[discord.Message] = []
        self._archived = 0

    async def run(self) -> None:
        t = self._t
        steps: dict[str, Callable[[], Awaitable[None]]] = {
            t("Private answer"): self._answer,
            t("Picture added"): self._add_picture,
            t("Picture kept"): self._keep_picture,
            t("Follow-up"): self._follow_up,
            t("Public table"): self._post_table,
            t("Public thread"): partial(self._open_thread, private=False),
            t("Private thread"): partial(self._open_thread, private=True),
            t("Clearing up"): self._clear_up,
        }
        self._bot.add_listener(self._note_announcement, "on_message")
        try:
            findings = [await self._try(name, step) for name, step in steps.items()]
        finally:
            self._bot.remove_listener(self._note_announcement, "on_message")
        self._private.show(fixed(_report(t, findings, self._archived)), Priority.TURN)

    async def _try(self, name: str, step: Callable[[], Awaitable[None]]) -> _Finding:
        began, fault, advice = time.monotonic(), None, None
        try:
            async with asyncio.timeout(STEP_SECONDS):
                await step()
        except Refusal as refusal:
            advice = replies.in_words(self._interaction, refusal)
            fault = refusal.permission if isinstance(refusal, MissingPermission) else "not tried"
        except _Failed as error:
            fault = str(error)
        except NETWORK_ERRORS as error:
            fault = repr(error)
        return _Finding(name, time.monotonic() - began, fault, advice)

    async def _answer(self) -> None:
        self._private.show(fixed(self._busy), Priority.TURN)
        await answer(self._private, self._interaction, in_place=False, private=True)
        if not (await self._interaction.original_response()).flags.ephemeral:
            raise _Failed("the answer is public")

    async def _add_picture(self) -> None:
        await self._picture_under(self._t("Testing…"))

    async def _keep_picture(self) -> None:
        before = await self._picture_under(self._t("Testing…"))
        if await self._picture_under(self._t("Still testing…")) != before:
            raise _Failed("it had to be uploaded again")

    async def _picture_under(self, text: str) -> int:
        """The id that Discord gives the private answer's picture."""
        if not self._interaction.app_permissions.attach_files:
            raise MissingPermission(N_("Attach Files"))
        return _picture_on(await self._private.put(Screen.of(text, self._table.art, colour=GREY)))

    async def _follow_up(self) -> None:
        await self._new_probe(self._private.writer).put(self._busy)

    async def _post_table(self) -> None:
        if missing := missing_permission(self._interaction):
            raise MissingPermission(missing)
        table = self._new_probe(ChannelWriter(self._bot, replies.place_of(self._interaction).channel_id))
        await table.put(self._table)
        edited = await table.put(replace(self._table, blocks=(self._t("Testing…"), *self._table.blocks)))
        if self._interaction.app_permissions.attach_files:
            _picture_on(edited)

    async def _open_thread(self, *, private: bool) -> None:
        if (parent := parent_for_threads(self._interaction)) is None:
            raise Refusal(N_("No thread can be made from here, so try the test in an ordinary text channel."))
        require_threads(parent.permissions_for(parent.guild.me), private=private)
        thread = await create_thread(self._outbox, parent, self._t("Testing…"), private=private, is_brief=True)
        self._threads.append(thread)
        await self._outbox.request(partial(thread.add_user, self._interaction.user))
        await self._new_probe(ChannelWriter(self._bot, thread.id)).put(self._busy)

    async def _clear_up(self) -> None:
        """All of it is tried, whatever fails. A thread's creator may archive it, but not delete it."""
        ends: list[object] = []
        ends += await asyncio.gather(*(probe.put(None) for probe in self._posted), return_exceptions=True)
        deletions = (self._outbox.request(each.delete) for each in self._announcements)
        ends += await asyncio.gather(*deletions, *map(self._put_away, self._threads), return_exceptions=True)
        if error := next((each for each in ends if isinstance(each, Exception)), None):
            raise error
        if any(probe.messages for probe in self._posted):
            raise _Failed("a message is left")

    async def _put_away(self, thread: discord.Thread) -> None:
        if thread.permissions_for(thread.guild.me).manage_threads:
            await self._outbox.request(thread.delete)
        else:
            await self._outbox.request(partial(thread.edit, archived=True))
            self._archived += 1

    async def _note_announcement(self, message: discord.Message) -> None:
        """Discord says in the bot's name that it has started a thread, in a message that holds the thread's name."""
        is_ours = message.author == self._bot.user and message.guild == self._interaction.guild
        if is_ours and message.type is discord.MessageType.thread_created and message.content == self._t("Testing…"):
            self._announcements.append(message)

    def _new_probe(self, writer: Writer) -> _Probe:
        self._posted.append(_Probe(self._outbox, writer))
        return self._posted[-1]


def _picture_on(message: Message | None) -> int:
    if not (message and message.image and message.image.id):
        raise _Failed("the message has no picture")
    return message.image.id


def _report(t: Language, findings: list[_Finding], archived: int) -> Screen:
    failed = [each for each in findings if each.fault]
    told = [
        f"❌ {each.step}: {each.fault[:200].replace('`', '')}" if each.fault else f"✅ {each.step} {each.seconds:.1f} s"
        for each in findings
    ]
    versions = (f"{name} {version(name)}" for name in ("tressette", "discord.py"))
    is_a_bug = any(each.advice is None for each in failed)
    return Screen.of(
        "### " + (t("Not everything works here") if failed else t("Everything works here")),
        lines("```", *told, *versions, "```"),
        lines(*dict.fromkeys(each.advice for each in failed)),
        t("Give these lines to the bot's host, who can paste them into a bug report.") if is_a_bug else None,
        "-# " + t("The test's threads are archived, as deleting them takes Manage Threads.") if archived else None,
        *rows([Button(t("Run the test"), custom_id("selftest")) if failed else None]),
        colour=GOLD if failed else BAIZE,
    )
