"""A tournament in the simulated club, run by its buttons."""

from itertools import chain

import simcord

from bot.engine import PACK
from tests.harness.club import Room, moves_on, parts, text

_SUITS = [PACK[first : first + 10] for first in range(0, 40, 10)]
_FIVES = [[suit[half : half + 5] for suit in _SUITS] for half in (0, 5)]
# Everybody holds suits of their own, so whoever leads takes every trick, and a whole game is one deal.
SWEEPS = {
    "tressette": tuple(chain(*_FIVES[0], *_FIVES[1])),
    "due": tuple(chain(*_FIVES[0][:2], *_FIVES[1][:2], *zip(*_SUITS[2:], strict=True))),
}


class Event:
    """The club's one tournament. Anna organises it unless somebody else is named."""

    def __init__(self, club):
        self.club, self.room, self.people = club, club.room, []

    async def sign_up(self, count, organiser=None, **options):
        club = self.club
        club.members += [club.member(f"Guest {number}") for number in range(len(club.members), count)]
        self.people, self.organiser = club.members[:count], organiser or club.members[0]
        if "format" in options and (sweep := SWEEPS.get(options.get("game", "tressette"))):
            club.chance.packs = [sweep]
        await self.room.slash(self.organiser, "tournament", **options)
        for member in self.people:
            await self.press(member, "tjoin")

    async def start(self, count, **options):
        await self.sign_up(count, **options)
        await self.press(self.organiser, "tstart")

    @property
    def board(self):
        return next(each for each in reversed(self.room.messages()) if text(each).startswith("## 🍷"))

    async def press(self, member, action):
        [name] = [each["custom_id"] for each in parts(self.board, 2) if each["custom_id"].startswith(f"{action}:")]
        return await member.click(self.board, custom_id=name)

    async def state(self):
        [(tournament_id,)] = await self.club.database.read("SELECT id FROM tournaments ORDER BY number DESC LIMIT 1")
        return await self.club.app.tournaments.get(tournament_id)

    def threads(self, *, archived=False):
        env = self.club.env
        found = [
            each
            for each in env.backend.channels.values()
            if each.is_thread and each.thread_metadata.archived == archived
        ]
        return [Room(self.club, simcord.ChannelHandle(env, self.club.guild, each)) for each in found]

    def players(self, room):
        return [each for each in self.club.members if room.live and room.live.is_seated(each.id)]

    def room_of(self, member):
        return next(room for room in self.threads() if member in self.players(room))

    async def play(self, *rooms, absent=()):
        """Play these tables' games out, while the `absent` never tap.

        Moves go straight to the table, since other tests play by the buttons.
        """
        tables = [room.live for room in rooms]
        while tables := [each for each in tables if each.progress.on_turn]:
            for table in tables:
                await self.as_the_bot(self._play_on(table, but=absent))
            on_turn = {each.progress.on_turn for each in tables} - {None}
            if on_turn and on_turn <= {each.id for each in absent}:
                await self.club.wait(tables[0].setup.clock.seconds + 1)

    async def move(self, room, count):
        for _ in range(count):
            await self.as_the_bot(self._move(room.live))

    async def _play_on(self, table, but=()):
        """For as long as people are on turn."""
        while table.progress.on_turn not in (None, *(each.id for each in but)):
            await self._move(table)

    async def _move(self, table):
        user_id = table.progress.on_turn
        await table.play(user_id, self.club.rng.choice(table.view(user_id).legal_moves))

    async def as_the_bot(self, work):
        """simcord waits only for tasks that the bot has started."""
        with self.club.env._bot_scope():
            await work
        await self.club.env.settle()

    async def play_round(self):
        await self.play(*(room for room in self.threads() if room.live))

    async def play_by_the_buttons(self, room):
        players = self.players(room)
        for member in players:
            await room.press(member, "My hand")
        while member := next((each for each in players if room.live and moves_on(room.panel(each))), None):
            await room.move(member)

    def told(self, member, room=None):
        """What has notified somebody in the channel."""
        room = room or self.room
        stored = self.club.env.backend.messages[room.channel.id]
        return [text(each) for each in room.messages() if member.id in stored[each.id].ping_user_ids]

    async def vote(self, *members):
        for member in members:
            await self.room.press(member, "Vote")
            await self.room.press(member, "Agree")

    async def rule(self, member, *steps):
        """Press Manage and then each step: a button's label, or the beginning of an option's, or a member."""
        result = await self.press(member, "tmanage")
        for step in steps:
            panel = self.room.messages(member)[-1]
            menus = {option["label"]: (menu, option["value"]) for menu in parts(panel, 3) for option in menu["options"]}
            if not isinstance(step, str):
                result = await member.select(panel, [step], custom_id=parts(panel, 5)[0]["custom_id"])
            elif found := next((menus[label] for label in menus if label.startswith(step)), None):
                result = await member.select(panel, [found[1]], custom_id=found[0]["custom_id"])
            else:
                result = await member.click(panel, label=step)
        return result
