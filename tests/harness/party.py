"""People at one table, who know only what Discord shows them and press only what they see."""

import asyncio
import json
import time
from contextlib import suppress
from random import Random

from bot.engine import Record
from tests.harness.loopback import User
from tests.harness.loopback.interactions import REPLY, UPDATE
from tests.harness.process import PATIENCE

NAMES = ("Ada", "Bruno", "Carla", "Dario", "Elena")
MOVES = ("play", "move", "pick")
SECOND_TRY = 5  # seconds before somebody presses again a button that seemed to do nothing


def is_accepted(click):
    """Whether the answer to a move told the player that it was made. A refusal comes with a light bulb, or apart."""
    is_hand = click.answer == UPDATE or (click.answer == REPLY and bool(click.shown.enabled("refresh")))
    return is_hand and "💡" not in click.shown.text


class Party:
    """Keywords are the options of `/tressette new`."""

    def __init__(self, discord, people=4, *, channel=None, seed=0, **options):
        self.discord = discord
        self.channel = channel or discord.channel()
        self.users = [User(name) for name in NAMES[:people]] if isinstance(people, int) else people
        self.options = {"clock": "none", "level": "easy"} | options
        self.random = Random(seed)
        self.panels = {}  # each user's newest hand
        self.closing = None
        self.clicks = []  # on moves
        self.kills = []  # at each, how many of those had been made, and how far the stored game had got
        self._is_dealt = False
        self._changed_at = time.monotonic()
        self._changed = asyncio.Event()
        discord.watchers[self.channel.id].append(self._see)

    @property
    def accepted(self):
        return [click for click in self.clicks if is_accepted(click)]

    @property
    def idle(self):
        """Seconds since anything in the channel changed."""
        return time.monotonic() - self._changed_at

    @property
    def record(self):
        [file] = [file for file in self.closing.files if file.name.endswith(".json")]
        return Record.read(json.loads(file.data))

    @property
    def table(self):
        tables = [message for message in self.public("hand") if "<@" not in message.text]
        return tables[-1] if tables else None

    @property
    def on_turn(self):
        return next((user for user in self.users if self.moves(user)), None)

    @property
    def game_id(self):
        return self.panels[self.users[0]].enabled("refresh")[0].partition(":")[2]

    def is_laid(self):
        """Whether the table stands with a hand under it for everybody."""
        return self.table and all(self.panels[user].id > self.table.id for user in self.users)

    def public(self, action):
        """The messages that show everyone a button for this action."""
        return [message for message in self.discord.seen_by(None, self.channel) if message.enabled(action)]

    def reminder(self, user):
        return next((each for each in reversed(self.public("hand")) if f"<@{user.id}>" in each.text), None)

    def moves(self, user):
        """What a user's panel lets them do: each a control's id, and for a select one of its values."""
        panel = self.panels.get(user)
        if panel is None or panel.deleted:
            return []
        names = panel.enabled(*MOVES)
        usable = [each for each in panel.controls if each["custom_id"] in names]
        return [(each["custom_id"], option.get("value")) for each in usable for option in each.get("options", [{}])]

    def press(self, user, message, action):
        return self.discord.click(user, message, message.enabled(action)[0])

    def move(self, user, move=None):
        self.clicks.append(self.discord.click(user, self.panels[user], *(move or self.random.choice(self.moves(user)))))
        return self.clicks[-1]

    async def sees(self, condition, seconds=PATIENCE):
        """Look again whenever the channel changes. Returns the condition's value, which is false after `seconds`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._changed.wait()
        return condition()

    async def open(self):
        """Open a lobby, and have everybody join it."""
        opener = self.users[0]
        await self._insist(
            lambda: self.discord.command(opener, self.channel, "tressette new", **self.options),
            lambda: self.public("join"),
        )
        for user in self.users:
            await self._insist(
                lambda user=user: self._press_in_lobby(user, "join"), lambda user=user: user in self.panels
            )
        return self

    async def start(self):
        await self.open()
        await self._insist(lambda: self._press_in_lobby(self.users[0], "start"), lambda: self._is_dealt)
        return self

    async def deal(self):
        """Start, and wait until the table stands with a panel under it for everybody."""
        await self.start()
        assert await self.sees(lambda: self.on_turn and self.is_laid())
        return self

    async def play(self, until=lambda: False, thinking=0):
        """Play to the closing message, or until a condition holds. Nobody prods a table that does not ask them to."""

        def is_over():
            return self.closing or until()

        async with asyncio.TaskGroup() as players:
            for user in self.users:
                players.create_task(self._play_as(user, is_over, thinking))

    async def _play_as(self, user, is_over, thinking):
        heeded = {}  # when each reminder was last acted on

        def nudge():
            reminder = self.reminder(user)
            return reminder if time.monotonic() > heeded.get(reminder, -SECOND_TRY) + SECOND_TRY else None

        while not is_over():
            await self.sees(lambda: is_over() or self.moves(user) or nudge(), 1)
            await asyncio.sleep(self.random.uniform(0, thinking))
            if is_over():
                break
            if self.moves(user):
                click = self.move(user)
                if await click.answered() and click.answer != UPDATE:
                    await self.sees(is_over, 1)
                self._wake()
            elif reminder := nudge():
                heeded[reminder] = time.monotonic()
                await self.press(user, reminder, "hand").answered()

    async def _insist(self, act, has_worked):
        while not has_worked():
            if (tap := act()) is None or await tap.answered():
                await self.sees(has_worked, SECOND_TRY if tap else 0.2)

    def _press_in_lobby(self, user, action):
        """None while the lobby is missing."""
        lobbies = self.public(action)
        return self.press(user, lobbies[-1], action) if lobbies else None

    def _see(self, message):
        self._changed_at = time.monotonic()
        if not message.deleted:
            self._is_dealt = self._is_dealt or bool(message.viewer is None and message.enabled("hand"))
            if message.viewer and message.enabled("refresh"):
                panel = self.panels.get(message.viewer, message)
                if message.id >= panel.id or panel.deleted or not panel.enabled("refresh"):
                    self.panels[message.viewer] = message
            elif message.enabled("rematch", "tall"):  # a tournament's game has Standings instead
                self.closing = message
        self._wake()

    def _wake(self):
        self._changed.set()
        self._changed.clear()
