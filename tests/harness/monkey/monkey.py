"""The monkey itself: one random action after another, each followed by the checks."""

import logging
from collections import Counter, defaultdict, deque
from copy import copy
from random import Random

import simcord
from simcord.actors import _component_interaction, _slash
from simcord.backend.access import can_access_channel
from simcord.interactions import command_leaves
from simcord.results import ResponseMessage

from bot.demo.simulation import server_event
from bot.engine import VARIANTS
from tests.harness.club import MOVES, Room, open_club
from tests.harness.monkey import checks
from tests.harness.monkey.inputs import Inputs
from tests.harness.monkey.view import View, controls_on, kind_of
from tests.harness.regulars import set_up

BUTTON, MEMBERS_MENU = 2, 2
MINUTE, HOUR, DAY = 60, 3600, 86_400
WAITS = (5, 20, 50, 100, 6 * MINUTE, 11 * MINUTE, 16 * MINUTE, 35 * MINUTE, 2 * HOUR, 25 * HOUR, 4 * DAY)
LONGEST_HOLD = 120 * DAY  # of a channel that everybody has left; a league takes a week a round
PERMISSIONS = ("send_messages", "send_messages_in_threads", "attach_files", "view_channel", "create_public_threads")
DEPTH = 5  # clicks, when a member explores
WAYS_ON = ("start", "hand", "back", "ready")  # how the names of such buttons end
TOURNAMENTS = (
    {"rounds": 2, "deals": 1},
    {"rounds": 2, "deals": 1, "duplicate": True, "game": "calabresella"},
    {"rounds": 1, "deals": 1, "game": "marafone", "starts_in": "2 ore", "repeat": True},
    {"rounds": 2, "deals": 1, "game": "marafone", "starts_in": "2h", "repeat": True},
    {"format": "cup"},
    {"format": "league"},
)
STORED = "SELECT 'stored: ' || kind || ' ' || occasion, count(*) FROM games GROUP BY 1"


class StillClock(simcord.Env):
    """Time passes only when told to. Otherwise simcord would wait in real time for any timer that is nearly due."""

    _advancing = property(lambda self: True, lambda self, value: None)

    def __init__(self, bot, **_):
        super().__init__(bot, settle_timeout=120)  # in one wait, computers may play a whole tournament


async def let_loose(path, seed, steps):
    """Run one monkey on a new database, and return it."""
    async with open_club(path, seed, env_class=StillClock, pace=seed % 2) as club:
        monkey = Monkey(club, seed)
        await monkey.run(steps)
    return monkey


class Monkey:
    """Acts for five members, one of whom owns the server. `complaints` ends a run, and `trace` tells how it came."""

    def __init__(self, club, seed):
        self.club, self.backend, self.random = club, club.env.backend, Random(seed)
        self.members = [*club.four, club.owner]
        club.locales.update({club.four[2].id: "it", club.four[3].id: "hr"})
        self.view = View(club, self.members)
        self.inputs = Inputs(self.random, self.view.things)
        self.hands, self.errors = checks.Hands(), checks.Errors()
        self.trace, self.complaints = [], []
        self.done = Counter()  # by command, button or event
        self.untried = set()  # the kinds of button and form that the bot has, and that the run never reached
        self._remembered = deque(maxlen=200)  # each a member, a message as it was, and a control on it
        self._weights = {
            self.get_on_with_it: 18,
            self.follow_the_crowd: 6,
            self.click: 20,
            self.explore: 10,
            self.command: 18,
            self.click_something_stale: 8,
            self.wait: 7,
            self.delete_message: 5,
            self.hold_a_tournament: 1,
            self.chat: 2,
            self.call_the_bot: 2,
            self.set_up: 0.5,
            self.add_the_bot_again: 0.3,
            self.change_permissions: 2,
            self.restart: 1,
            self.change_channels: 1,
            self.leave_server: 0.5,
        }

    @property
    def report(self):
        return "\n".join([*self.trace[-25:], *self.complaints])

    async def run(self, steps):
        logging.getLogger().addHandler(self.errors)
        try:
            self.hands.follow(self.club.app.tables)
            for _ in range(steps):
                [action] = self.random.choices(list(self._weights), self._weights.values())
                await action()
                await self.club.wait(self.random.uniform(0.3, 2))
                if await self.check():
                    return
            await self.go_away()
            await self.check()
            self.complaints += await checks.changed_by_a_rebuild(self.club.app)
            [(games, bottles)] = await self.club.database.read(
                "SELECT count(DISTINCT game), total(bottles) FROM results"
            )
            self.done.update({"games stored": games, "bottles won": int(bottles)})
            self.done.update(dict(await self.club.database.read(STORED)))
            self.untried = set(self.club.bot.tree.gate._routes) - set(self.done)
        except Exception as error:
            error.add_note(self.report)
            raise
        finally:
            logging.getLogger().removeHandler(self.errors)

    async def check(self):
        messages = [
            (message, self.view.only_viewer(message))
            for channel_id in self.backend.channels
            for message in self.backend.messages[channel_id].values()
        ]
        self.complaints += self.errors.found + self.hands.complaints(messages, self.club.env.now().timestamp())
        self.complaints += await checks.wrong_totals(self.club.database)
        self.complaints += await checks.stray_tables(self.club.app)
        return self.complaints

    # What members do

    async def get_on_with_it(self):
        """Play some cards, or work towards a game. By chance alone no game would ever be finished."""
        ways_on = [each for each in self.view.controls() if kind_of(each[2]).endswith(WAYS_ON)]
        if self.view.controls(MOVES) and self.random.random() < 0.8:
            for _ in range(self.random.choice((1, 4, 30))):
                await self.club.wait(self.club.settings.pace * 4)
                if not (moves := self.view.controls(MOVES)):
                    break
                newest = max(message.id for _, message, _ in moves)
                await self._use(*self.random.choice([each for each in moves if each[1].id == newest]))
        elif ways_on and self.random.random() < 0.8:
            await self._use(*self.random.choice(ways_on))
        elif (member := self.random.choice(self.members)) and (channels := self.view.channels(member)):
            options = {"game": self.random.choice(("tressette", *VARIANTS))}
            options |= self.random.choice(({}, {"clock": "none"}, {"clock": "day"}, {"deals": 1}))
            await self._run(member, self.random.choice(channels), "tressette new", options)

    async def follow_the_crowd(self):
        """Everybody presses the same button, which is how a sign-up fills or a vote is carried."""
        public = [each for each in self.view.controls() if not each[1].is_ephemeral]
        joins = [each for each in public if kind_of(each[2]).endswith("join")]
        if public:
            *_, control = self.random.choice(joins if joins and self.random.random() < 0.6 else public)
            for each in (each for each in public if each[2] == control):
                await self._use(*each)

    async def hold_a_tournament(self):
        """By chance alone no sign-up would ever fill."""
        organiser, options = self.random.choice(self.members), self.random.choice(TOURNAMENTS)
        await self._run(organiser, self.club.room.channel, "tressette tournament", options | {"level": "easy"})
        if boards := self.view.controls("tstart:"):
            _, board, start = self.random.choice(boards)
            join = start | {"custom_id": start["custom_id"].replace("tstart:", "tjoin:")}
            for member in self.members:
                if board.channel_id in (channel.id for channel in self.view.channels(member)):
                    await self._use(member, board, join)
            await self._use(self.club.owner, board, start)

    async def click(self):
        """A kind of button first, and then one of that kind, or ten cards would crowd out all the rest."""
        if controls := self.view.controls():
            await self._use(*self._one_of(controls))

    async def explore(self):
        """Follow one answer to the next, since single clicks would seldom get to a menu's third page."""
        controls = self.view.controls()
        for _ in range(DEPTH):
            if not controls:
                break
            actor, message, control = self._one_of(controls)
            await self._use(actor, message, control)
            theirs = [each for each in self.view.controls() if each[0].id == actor.id]
            answer = max((each[1].id for each in theirs if each[1].channel_id == message.channel_id), default=None)
            controls = [each for each in theirs if each[1].id in (answer, message.is_ephemeral and message.id)]

    async def click_something_stale(self):
        """The message may have changed or gone, for a client can be behind."""
        if self._remembered:
            actor, message, control = self.random.choice(self._remembered)
            if can_access_channel(self.club.env, message.channel_id, actor):
                await self._use(actor, message, control)

    async def command(self):
        member = self.random.choice((*self.members, self.club.owner))
        channel = self.random.choice([*self.view.channels(member) * 5, member.user.dm_channel])
        actor, where = member if channel.guild else member.user, {"user_id": member.id, "channel_id": channel.id}
        commands = self.backend.visible_commands(**where)
        offered = {" ".join(path): leaf for command in commands for path, leaf in command_leaves(command)}
        if channel.guild:
            offered |= {each["name"]: None for each in self.backend.visible_commands(**where, type=MEMBERS_MENU)}
        if not offered:
            return
        name = self._neglected(offered)
        if offered[name] is None:
            target = self.random.choice(self.members)
            await self._answered(actor, name, target.name, actor.context_menu(channel, name, target))
            return
        declared = offered[name].get("options") or ()
        options = self.inputs.options(declared)
        for option in (each["name"] for each in declared if each.get("autocomplete") and each["name"] in options):
            suggested = await actor.autocomplete(*([channel] if channel.guild else []), name, option, "")
            if suggested and self.random.random() < 0.8:
                options[option] = self.random.choice(suggested)["value"]
        await self._run(actor, channel, name, options)

    async def chat(self):
        member = self.random.choice(self.members)
        if channels := self.view.channels(member):
            channel, lines = self.random.choice(channels), self.random.choice((1, 12))
            self._note("chat", f"{lines} lines in {channel.id}")
            for _ in range(lines):
                await self.club.outside(self.backend.create_message, channel.id, member.id, "Alla salute")

    async def call_the_bot(self):
        member = self.random.choice(self.members)
        channel = self.random.choice([*self.view.channels(member), member.user.dm_channel])
        self._note("call the bot", f"{member.name} in {channel.id}")
        await self.club.outside(self.backend.create_message, channel.id, member.id, f"<@{self.backend.bot_user.id}>")

    async def leave_server(self):
        place = self.random.randrange(len(self.members) - 1)
        gone = self.members[place]
        self._note("leave the server", gone.name)
        await self.club.outside(self.club.guild.remove_member, gone)
        self.members[place] = await self.club.outside(self.club.member, gone.name)

    async def wait(self):
        seconds = self.random.choices(WAITS, range(len(WAITS), 0, -1))[0]
        self._note("wait", f"{seconds} s")
        await self._pass(seconds)

    # What moderators and the host do

    async def set_up(self):
        """By chance alone the form would seldom get a time zone, and the daily post an hour."""
        owner, channel = self.club.owner, self.club.room.channel
        self._note("set up", "")
        await set_up(self.club, time_zone=self.random.choice(("Roma", "UTC-11", "Auckland")))
        await self._run(owner, channel, "tressette-admin settings", {"daily_post": self.random.randrange(24)})

    async def add_the_bot_again(self):
        guild = self.backend.guilds[self.club.guild.id]
        self._note("add the bot again", "")
        await self.club.outside(self.backend.emit, "GUILD_DELETE", {"id": str(guild.id)})
        await self.club.outside(self.backend.emit, "GUILD_CREATE", server_event(self.backend, guild, is_new=True))

    async def delete_message(self):
        messages = [
            each for channel in self.view.channels() for each in self.view.recent(channel) if not each.is_ephemeral
        ]
        if messages:
            message = self.random.choice(messages)
            self._note("delete", f"{message.id} with {sorted({kind_of(each) for each in controls_on(message)})}")
            await self.club.outside(self.backend.delete_message, message.channel_id, message.id)

    async def change_permissions(self):
        channel = self.random.choice([each for each in self.view.channels() if not each.is_thread])
        denied = [self.random.choice(PERMISSIONS)] if self.random.random() < 0.3 else []
        self._note("deny", f"{denied} in {channel.id}")
        await Room(self.club, channel).deny(*denied)

    async def change_channels(self):
        others = [each for each in self.view.channels() if each.id != self.club.room.channel.id]
        if others and self.random.random() < 0.6:
            channel = self.random.choice(others)
            self._note("delete a channel", channel.id)
            await self.club.outside(self.backend.delete_channel, channel.id)
        else:
            room = await self.random.choice((self.club.new_room, self.club.new_thread))()
            self._note("new channel", room.channel.id)

    async def restart(self):
        down_for = self.random.choice((0, MINUTE, DAY))
        self._note("restart", f"after {down_for} s")
        await self.club.restart(down_for)
        self.hands.follow(self.club.app.tables)

    async def go_away(self):
        """Everybody leaves for good. Every channel must come free, although the bot is restarted now and then."""
        self._note("go away", "")
        for channel in self.view.channels():
            if not channel.is_thread:
                await Room(self.club, channel).deny()
        for _ in range(LONGEST_HOLD // (6 * DAY)):
            await self._pass(6 * DAY)
            tournaments = self.club.app.tournaments
            held = [row.channel_id for row in self.club.app.tables.rows if row.is_open]
            held += [(await tournaments.get(each)).channel_id for each in await tournaments.in_hand()]
            if not held:
                return
            await self.restart()
        self.complaints.append(f"the channels {held} are held for ever")

    async def _pass(self, seconds):
        while seconds > 0:  # simcord allows each wait only a few real seconds
            await self.club.wait(min(seconds, DAY))
            seconds -= DAY

    async def _run(self, actor, channel, name, options):
        await self._answered(actor, name, f"{options} in {channel.id}", _slash(actor, channel, name, options))

    async def _use(self, actor, message, control):
        self._remembered.append((actor, copy(message), control))
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if "options" in control:
            data["values"] = self.inputs.selection(control)
        if control["type"] == BUTTON or "options" in control:
            using = _component_interaction(actor, message, data)
        elif controls_on(self.backend.messages[message.channel_id].get(message.id)).count(control):
            picked = self.inputs.selection(control)
            using = actor.select(ResponseMessage(self.club.env, message), picked, custom_id=control["custom_id"])
        else:
            return  # simcord cannot pick people from a select that has gone
        detail, is_on_a_hand = (
            f"{data['custom_id']} {data.get('values', '')}",
            "refresh" in map(kind_of, controls_on(message)),
        )
        await self._answered(actor, kind_of(control), detail, using, is_on_a_hand=is_on_a_hand)

    async def _answered(self, actor, name, detail, acting, *, is_on_a_hand=False):
        self._note(name, f"{actor.name} {detail}")
        before = len(self.club.env.http_requests)
        result = await acting
        if result.deferred:
            await self.club.wait(30)
        if not is_on_a_hand:
            self.hands.asked(actor.id, self.club.requests(before))
        if not result.acknowledged or (result.response and result.response.flags.loading):
            self.complaints.append(f"unanswered: {self.trace[-1]}")
        elif result.modal:
            values = self.inputs.form(result.modal)
            await self._answered(actor, kind_of(result.modal), values, actor.submit_modal(result, values))

    def _note(self, name, detail):
        self.done[name] += 1
        self.trace.append(f"{len(self.trace):4} {self.club.env.now():%d %b %H:%M:%S} {name}: {detail}")

    def _one_of(self, controls):
        kinds = defaultdict(list)
        for each in controls:
            kinds[kind_of(each[2])].append(each)
        return self.random.choice(kinds[self._neglected(kinds)])

    def _neglected(self, names):
        """One at random, and more likely the less often it has been tried."""
        names = sorted(names)
        return self.random.choices(names, [1 / (1 + self.done[name]) ** 1.5 for name in names])[0]
