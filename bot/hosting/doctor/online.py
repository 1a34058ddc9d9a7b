"""What the doctor asks of Discord. It never joins the gateway, where it would take a running bot's events."""

from __future__ import annotations

import os
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from email.utils import parsedate_to_datetime
from functools import partial
from pathlib import Path

import aiohttp
import discord

from bot.app import App
from bot.client import PERMISSIONS, TressetteBot, sync
from bot.computer import Computer
from bot.core.settings import TOKEN, Settings, SettingsError
from bot.hosting.doctor import sample
from bot.hosting.doctor.finding import Finding, fault, note, ok
from bot.hosting.login import log_in, reaching_discord, route_to_discord
from bot.hosting.mistakes import NO_TOKEN, misplaced_token
from bot.text.words import plain_name
from data.database import Database, StorageError

CHECK_SECONDS = 60
CLOCK_SECONDS = 10  # by which the clocks may differ
SERVERS_A_PAGE = 200
_TO_PLAY = discord.Permissions(view_channel=True, send_messages=True)


class _Visitor(TressetteBot):
    """The bot with all its features, but on a scratch database. It sends no commands, and notes Discord's time."""

    def __init__(self, app: App, proxy: str | None) -> None:
        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(self._note_time)
        super().__init__(app, proxy=proxy, http_trace=trace)
        self.seconds_ahead: float | None = None

    async def setup_hook(self) -> None:
        await self.load_features()
        await self.load_feature(sample.EXTENSION)

    async def _note_time(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        if date := request.response.headers.get("Date"):
            self.seconds_ahead = time.time() - parsedate_to_datetime(date).timestamp()


async def findings(settings: Settings, env_file: Path, channel_id: int | None) -> AsyncIterator[Finding]:
    if settings.token is None:
        yield fault("Login", misplaced_token(env_file) or NO_TOKEN)
        return
    async with AsyncExitStack() as stack:
        try:
            bot = await stack.enter_async_context(_visitor(settings))
            async with reaching_discord(CHECK_SECONDS):
                await log_in(bot, settings.token.get_secret_value(), env_file)
        except (SettingsError, StorageError) as error:
            yield fault("Login", error)
            return
        source = "the environment" if os.environ.get(TOKEN) else env_file
        yield ok("Login", f"Discord accepts the token in {source}, for {bot.user}")
        for finding in (_clock(bot.seconds_ahead), *_installation(bot)):
            yield finding
        checks = {"Commands": _commands, "Emoji": _emoji, "Servers": _servers}
        if channel_id is not None:
            checks["Channel"] = partial(sample.try_channel, channel_id=channel_id)
        for subject, check in checks.items():
            try:
                async with reaching_discord(CHECK_SECONDS):
                    found = await check(bot)
            except SettingsError as error:
                found = [fault(subject, error)]
            for finding in found:
                yield finding


@asynccontextmanager
async def _visitor(settings: Settings) -> AsyncIterator[_Visitor]:
    proxy = route_to_discord(settings)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="tressette-doctor-"))
        database = await Database.open(Path(folder, "scratch.db"))
        stack.push_async_callback(database.close)
        yield await stack.enter_async_context(_Visitor(App(settings, database, Computer(search=False)), proxy))


def _clock(ahead: float | None) -> Finding:
    if ahead is None:
        return note("Clock", "the answers carry no date to compare it with")
    if abs(ahead) <= CLOCK_SECONDS:
        return ok("Clock", f"within {CLOCK_SECONDS} seconds of Discord's")
    off = f"{abs(ahead):,.0f} seconds {'ahead of' if ahead > 0 else 'behind'} Discord's"
    return fault("Clock", f"{off}, so players see wrong deadlines; let this machine set its time from the network")


def _installation(bot: TressetteBot) -> Iterator[Finding]:
    application = bot.application
    assert application is not None
    if application.interactions_endpoint_url:
        advice = "clear Interactions Endpoint URL on the application's General Information page"
        yield fault("Application", f"Discord sends every command to a web address, and none to the bot; {advice}")
    if application.bot_require_code_grant:
        yield fault(
            "Application", "no invite link can add the bot; turn off Requires OAuth2 Code Grant on its Bot page"
        )
    config = application.guild_integration_config
    link = (config and config.oauth2_install_params) or application.install_params
    if not sync.allows_server_installs(application):
        yield fault("Server install", "it is off; tick Guild Install on the application's Installation page")
    elif link and "bot" not in link.scopes:
        advice = f"on the Installation page, give Guild Install the scope `bot` and {_names(PERMISSIONS)}"
        yield note("Server install", f"Discord's own Add App link adds the commands without the bot; {advice}")
    elif link and (lacking := PERMISSIONS & ~link.permissions).value and not link.permissions.administrator:
        yield note("Server install", f"Discord's own Add App link lacks {_names(lacking)}; see the Installation page")
    else:
        yield ok("Server install", "it is on")
    if bot.has_user_installs:
        yield ok("User install", "it is on")
    else:
        yield note("User install", f"it is off; for games in any DM, group or server, {sync.ENABLING_USER_INSTALLS}")


async def _commands(bot: TressetteBot) -> list[Finding]:
    wanted, registered = await sync.wanted_commands(bot), await sync.registered_commands(bot)
    names = ", ".join(sync.differing(wanted, registered))
    if not names:
        return [ok("Commands", f"Discord has all {len(wanted)}, as this version writes them")]
    if not registered and not os.access(bot.app.settings.database, os.F_OK):
        return [note("Commands", "Discord does not have them yet; the bot sends them when it starts")]
    return [fault("Commands", f"Discord's differ from this version's ({names}); restart the bot, which sends them")]


async def _emoji(bot: TressetteBot) -> list[Finding]:
    if not bot.app.settings.card_emoji:
        return [ok("Emoji", "TRESSETTE_CARD_EMOJI is false, so standard emoji stand for the cards")]
    found, wanted = await sample.sampler(bot).count_emoji()
    if found == wanted:
        return [ok("Emoji", f"the application has all {wanted} cards")]
    return [note("Emoji", f"the application has {found} of {wanted} cards; the bot uploads the rest when it starts")]


async def _servers(bot: TressetteBot) -> list[Finding]:
    """A line for each server that withholds a permission, and one for all the others."""
    found, count, after = [], 0, None
    # `fetch_guilds` leaves out the bot's permissions.
    while page := await bot.http.get_guilds(SERVERS_A_PAGE, after=after, with_counts=False):
        count, after = count + len(page), page[-1]["id"]
        for server in page:
            granted = discord.Permissions(int(server["permissions"]))
            if (lacking := PERMISSIONS & ~granted).value and not granted.administrator:
                where = f"{plain_name(server['name'])} ({server['id']})"
                text = f"in {where} the bot lacks {_names(lacking)}; give that to its role, or use {bot.invite_link}"
                found.append((note if granted >= _TO_PLAY else fault)("Servers", text))
    if not count:
        return [note("Servers", f"the bot is in none; invite it with {bot.invite_link}")]
    if len(found) < count:
        found.append(ok("Servers", f"the bot has every permission that it asks for in {count - len(found)} of {count}"))
    return found


def _names(permissions: discord.Permissions) -> str:
    names = ("view_channel" if name == "read_messages" else name for name, is_on in permissions if is_on)
    return ", ".join(name.replace("_", " ").title().replace(" In ", " in ") for name in names)
