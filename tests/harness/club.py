"""The real bot, cogs and SQLite file on a simulated Discord, and people who use it by its buttons."""

import random
import re
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from itertools import count
from unittest.mock import patch

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.backend.models import Overwrite
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.app import App
from bot.client import TressetteBot
from bot.computer import Computer
from bot.core.settings import Settings
from bot.engine import Card, Record, Seating, Shuffle
from bot.pictures import warm_up
from bot.table import Chance
from bot.text.translations import language
from cogs.ui.text import short_cards
from data.database import Database
from tests.harness import schemas

NAMES = ("Anna", "Bruno", "Carla", "Dino", "Elsa", "Fabio")
# simcord waits in real time for any timer that is due sooner, and the fast clock reminds after 10 s.
SETTLE_SECONDS = 9
SERVER_ID = 1456074443980800005
TOOLS = {"Hint", "Undo", "Declare: on", "Declare: off", "Call out", "Busso", "Volo", "Striscio"}
PAGES_OF_TOOLS = 3
CARDS = ("play:", "move:", "learn:")
MOVES = ("play:", "move:", "pick:")


def parts(message, kind):
    return [part for part in walk_components(message.components) if part["type"] == kind]


def text(message):
    return message.content or "\n".join(part["content"] for part in parts(message, 10))


def pictured(message):
    """What a message's picture shows, in the words of its alt text."""
    return " ".join(item["description"] for gallery in parts(message, 12) for item in gallery["items"])


def buttons(message):
    """A message's buttons by label. A card's goes by the card's code, such as `Rd`, since it may have no label."""
    return {card_on(part) or part["label"]: part for part in parts(message, 2)}


def card_on(button):
    """The code of the card that a button shows, read from its custom_id."""
    found = re.search(r"[: ]([2-7ARCF][dcsb])([: ][a-z]+)?$", button.get("custom_id", ""))
    return found[1] if found and ("emoji" in button or button["custom_id"].startswith(CARDS)) else None


def moves_on(message):
    """The enabled controls that make a move."""
    controls = parts(message, 2) + parts(message, 3)
    return [each for each in controls if each["custom_id"].startswith(MOVES) and not each.get("disabled")]


def written(card):
    """A card as an English message writes it when the deck has no emoji of its own."""
    return short_cards(language(), {}, [Card.parse(str(card))])


def filled_in(form, **changes):
    """A form's answers as it offers them, with these changed."""
    answers = {}
    for field in (label["component"] for label in form["components"]):
        chosen = [option["value"] for option in field.get("options", ()) if option.get("default")]
        answer = changes.get(field["custom_id"], field.get("value") or chosen)
        answers[field["custom_id"]] = [answer] if "options" in field and isinstance(answer, str) else answer
    return answers


def said(result):
    """The text of a private answer."""
    assert result.response.ephemeral
    return text(result.response)


class SeededChance(Chance):
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.packs = []  # dealt in place of the shuffle's, while they last
        self.dealer = None  # a secret is sought whose draw makes this seat, of this many, the dealer

    def game_id(self):
        return f"{self.rng.getrandbits(48):012x}"

    def secret(self):
        while True:
            secret = f"{self.rng.getrandbits(256):064x}"
            if self.dealer is None:
                return secret
            seat, seats = self.dealer
            if Seating.from_draw(Shuffle(secret).draw(seats), keep_places=True).dealer == seat:
                return secret

    def pack(self, shuffle, deal):
        return self.packs[deal - 1] if deal <= len(self.packs) else shuffle.deal(deal)


@dataclass
class Room:
    """One channel."""

    club: "Club"
    channel: object

    def messages(self, viewer=None):
        """What a member sees, oldest first; with no viewer, the public messages."""
        stored = self.club.env.backend.messages[self.channel.id].values()
        return [ResponseMessage(self.club.env, each) for each in stored if each.visible_to(viewer and viewer.id)]

    def find(self, needle, viewer=None):
        """The newest message with this in its text, or as a button's label."""
        found = (each for each in reversed(self.messages(viewer)) if needle in text(each) or needle in buttons(each))
        return next(found, None)

    def having(self, action, viewer=None):
        """The newest message with a button for this action, in whatever language."""
        for message in reversed(self.messages(viewer)):
            if any(button["custom_id"].startswith(f"{action}:") for button in parts(message, 2)):
                return message
        return None

    def pings(self):
        """Who each public message notifies, for those that notify anybody."""
        stored = self.club.env.backend.messages[self.channel.id].values()
        return [set(each.ping_user_ids) for each in stored if each.ping_user_ids]

    def threads(self):
        env = self.club.env
        found = (each for each in env.backend.channels.values() if each.parent_id == self.channel.id)
        return [Room(self.club, simcord.ChannelHandle(env, self.club.guild, each)) for each in found]

    def panel(self, member):
        return self.having("refresh", member)

    @property
    def lobby(self):
        return self.having("terms")

    @property
    def table(self):
        return self.find("· Deal ")

    @property
    def closing(self):
        return self.find("Rematch")

    @property
    def live(self):
        """The open table itself, for checking what no screen shows."""
        tables = self.club.app.tables
        return next((table for table in tables.loaded if table.session.id == tables.open_id(self.channel.id)), None)

    @property
    def game(self):
        return self.live.session.game

    async def slash(self, member, name, /, **options):
        return await member.slash(
            self.channel, name if name.startswith(("bottles", "tressette")) else f"tressette {name}", **options
        )

    async def press(self, member, label):
        """Click the newest button with this label that the member can see, turning their hand's last row to find it."""
        for _ in range(PAGES_OF_TOOLS):
            if label in TOOLS and (panel := self.panel(member)) and {"⋯", label} & buttons(panel).keys() == {"⋯"}:
                await self.press(member, "⋯")
        message = next(each for each in reversed(self.messages(member)) if label in buttons(each))
        return await member.click(message, custom_id=buttons(message)[label]["custom_id"])

    async def wake(self, member):
        """Press the last button of a hand, whatever it is called there."""
        panel = self.panel(member)
        return await member.click(panel, custom_id=parts(panel, 2)[-1]["custom_id"])

    async def fill_in(self, member, label, /, **changes):
        """Press a button that opens a form, change some of its answers, and send it."""
        asked = await self.press(member, label)
        return await member.submit_modal(asked, filled_in(asked.modal, **changes))

    async def forge(self, member, message, custom_id):
        """Click a button that is not, or is no longer, on a message."""
        stored = self.club.env.backend.get_message(self.channel.id, message.id)
        return await _component_interaction(member, stored, {"custom_id": custom_id, "component_type": 2})

    async def open(self, *members, **options):
        await self.slash(members[0], "new", **options)
        for member in members[1:]:
            await self.press(member, "Join")

    async def start(self, *members, **options):
        await self.open(*members, **options)
        await self.press(members[0], "Start")

    def on_turn(self, members):
        """The member whose panel offers a move."""
        return next((each for each in members if self.panel(each) and moves_on(self.panel(each))), None)

    async def move(self, member):
        """Make one of the moves on a member's panel."""
        panel = self.panel(member)
        control = self.club.rng.choice(moves_on(panel))
        if "options" in control:
            return await member.select(panel, [control["options"][0]["value"]], custom_id=control["custom_id"])
        return await member.click(panel, custom_id=control["custom_id"])

    async def play(self, *members, moves=None):
        """Make this many moves, or play to the end."""
        made = 0
        while made != moves and (member := self.on_turn(members)):
            await self.move(member)
            made += 1

    async def start_record(self, fields, *members, **options):
        """Start a game with a record's packs, dealer and rules. The members sit in the order given."""
        game = Record.read(fields).game
        self.club.chance.packs = [deal.pack for deal in game.deals]
        options |= {"game": fields["game"], "players": game.seats, **fields["rules"]}
        if game.variant.name in ("tressette", "marafone"):
            self.club.chance.dealer = (game.first_dealer, game.seats)
            options["partners"] = "choice"
        await self.start(*members, **options)

    async def play_record(self, fields, *members, **options):
        """Play a whole record by the buttons, and return the members by the record's seats."""
        await self.start_record(fields, *members, **options)
        seats, turned = fields["seats"], self.game.first_dealer - fields["dealer"]
        by_id = {member.id: member for member in members}
        seated = [by_id[self.live.session.holder((seat + turned) % seats).id] for seat in range(seats)]
        for deal in fields["deals"]:
            for seat in deal.get("silent", ()):
                if "You will declare" in text(self.panel(seated[seat])):
                    await self.press(seated[seat], "Declare: on")
            for move in deal["moves"]:
                await self.tap(self.on_turn(members), move)
        return seated

    async def tap(self, member, move):
        """Make a move, written as in a record."""
        first, _, second = move.partition(" ")
        if first == "call":
            [select] = [s for s in parts(self.panel(member), 3) if any(o["value"] == move for o in s["options"])]
            return await member.select(self.panel(member), [move], custom_id=select["custom_id"])
        if first == "trumps":
            [name] = [each["custom_id"] for each in moves_on(self.panel(member)) if each["custom_id"].endswith(move)]
            return await member.click(self.panel(member), custom_id=name)
        if first in ("give", "discard"):
            return await self.press(member, second)
        if second:
            await self.press(member, second.capitalize())
        return await self.press(
            member, {"out": "Call out"}.get(first, first if len(first) == 2 else first.capitalize())
        )

    async def deny(self, *permissions, member=None):
        """Take these permissions from the bot here, or from a member, and give back all others."""
        backend, denied = self.club.env.backend, discord.Permissions(**dict.fromkeys(permissions, True))
        overwrite = Overwrite(target_id=(member or backend.bot_user).id, type=1, allow=0, deny=denied.value)
        await self.club.outside(backend.set_overwrite, self.channel.id, overwrite)

    def snapshot(self, viewer=None):
        """All that a member can see, down to the bytes of each picture."""
        cdn = self.club.env.backend.cdn
        return [
            (
                text(message),
                [
                    {key: value for key, value in part.items() if key != "id"}
                    for part in parts(message, 2) + parts(message, 3)
                ],
                [item["description"] for gallery in parts(message, 12) for item in gallery["items"]],
                [(each.filename, cdn.get(each.url)) for each in message.attachments],
            )
            for message in self.messages(viewer)
        ]

    def record(self):
        return Record.loads(self.download(self.closing).decode())

    def download(self, message):
        [attachment] = [each for each in message.attachments if not each.filename.endswith((".png", ".jpg", ".webp"))]
        return self.club.env.backend.cdn.get(attachment.url)


class Club:
    """A server with six members and one channel, `room`. The owner has every permission, and is not among them."""

    def __init__(self, path, settings, computer, seed):
        self.path, self.settings, self.computer = path, settings, computer
        self.rng, self.chance = random.Random(seed), SeededChance(seed)
        self.locales = {}  # by user id
        self.database = self.env = None

    @property
    def bot(self):
        return self.env.bot

    @property
    def app(self):
        return self.bot.app

    def now(self):
        return self.env.now().timestamp()

    def new_bot(self):
        app = App(self.settings, self.database, self.computer, chance=self.chance, now=self.now, monotonic=self.now)
        return TressetteBot(app, shard_count=1)

    async def furnish(self, env):
        self.env = env
        self.allow_refusals()
        emit = env.backend.emit

        def emit_with_locale(event, payload, *rest, **keywords):
            if event == "INTERACTION_CREATE":
                user = int((payload.get("member") or payload)["user"]["id"])
                payload["locale"] = self.locales.get(user, "en-US")
            return emit(event, payload, *rest, **keywords)

        env.backend.emit = emit_with_locale
        env.backend.bot_user.name = "Tressette"
        # Stored fixtures name this server and its members, so their ids do not depend on the bot's commands or emoji.
        while env.backend.snowflake() + 1 < SERVER_ID:
            pass
        self.guild = env.create_guild("Osteria")
        self.owner = self.guild.add_member(self.guild.owner, nick="Owner")
        self.members = [self.member(name) for name in NAMES]
        self.four = self.members[:4]
        self.room = await self.new_room()

    def member(self, name, guild=None, **options):
        return (guild or self.guild).add_member(self.env.create_user(name), **options)

    async def new_room(self, guild=None, **options):
        room = Room(self, (guild or self.guild).create_text_channel("tressette", **options))
        await self.env.settle()
        return room

    async def new_thread(self):
        thread = self.env.backend.create_thread(self.room.channel.id, "a game", self.owner.id)
        await self.env.settle()
        return Room(self, simcord.ChannelHandle(self.env, self.guild, thread))

    def requests(self, since=0):
        return self.env.http_requests[since:]

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, down_for=0):
        """Drop the bot and all that it has in memory, and start another on the same file."""
        old = self.bot
        await old.app.stop()
        await self.wait(down_for)
        await self.database.close()
        self.database = await Database.open(self.path)
        await self.env.restart_bot(self.new_bot())
        await old.close()
        self.allow_refusals()

    def allow_refusals(self):
        """simcord counts a command that is refused as an error. A bug still fails the test, by its line in the log."""
        del self.bot.tree.on_error

    async def outside(self, change, *arguments, **keywords):
        """Make a change in the simulated Discord, as a moderator would, and let the bot react."""
        result = change(*arguments, **keywords)
        await self.env.settle()
        return result


@asynccontextmanager
async def open_club(path, seed=1, env_class=simcord.Env, **settings):
    settings = Settings.model_construct(**{"pace": 0, "rate_limit": 0, "card_emoji": False, "search": False} | settings)
    club = Club(path, settings, Computer(search=settings.search), seed)
    warm_up()  # simcord gives the bot only five seconds to start
    async with AsyncExitStack() as stack:
        club.database = await Database.open(path)
        stack.push_async_callback(lambda: club.database.close())
        stack.push_async_callback(club.computer.close)
        club.computer.start()
        await club.computer.ready()
        stack.push_async_callback(lambda: club.bot.close())
        env = club.env = env_class(club.new_bot(), settle_timeout=SETTLE_SECONDS)
        with patch.object(env.backend, "snowflake", count(10**17).__next__):
            await env.start()
        stack.push_async_callback(env.shutdown)
        await club.furnish(env)
        yield club
        env.raise_errors()
        assert not [found for each in club.requests() for found in schemas.problems(each.method, each.path, each.json)]
