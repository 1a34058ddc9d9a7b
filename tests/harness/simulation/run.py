"""Plays one schedule as people would, lets it come to rest, and judges what Discord then shows."""

import asyncio
import logging
import re
import shutil
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from itertools import count
from random import Random

from tests.harness.loopback import Faults, User, shapes
from tests.harness.loopback.world import World
from tests.harness.party import MOVES
from tests.harness.simulation import clock, process
from tests.harness.simulation.link import GATEWAY_DELAY

QUIET = 45  # seconds without a request, which is longer than the bot waits before it tries one again
TOKEN_SURE = 14 * 60  # seconds for which a token is sure to be in use
_commands = []  # as the bot registered them, once


class Stale(Exception):
    """Its first argument is the kind of fault, by which shrinking tells it from others."""


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


class Run:
    """`tell` hears of every action, request and change of a message."""

    def __init__(self, schedule, folder, tell=None):
        clock.reset()
        shapes._serial = count()  # so that a seed gives the same ids, whatever was run before
        process.pictures.clear()
        self.schedule, self.path, self.random = schedule, folder / "tressette.db", Random(schedule.seed)
        self.tell = (lambda line: tell(f"{time.monotonic() - 1000:8.2f} {line}")) if tell else lambda line: None
        self.is_telling = bool(tell)
        self.world = world = World(Faults(), shards=1)
        world.commands, world.strict, world.application.user_installs = _commands, False, True
        everybody = [User(name) for name in ("Ada", "Bruno", "Carla")]
        self.people, self.moderator = everybody[: schedule.people], User("Mirko", is_manager=True)
        world.installed_by.update(everybody)
        self.channel = world.dm(*everybody) if schedule.place == "group" else world.channel()
        self.lit = defaultdict(list)  # by hand: each set of buttons that it has had
        self.dismissed = defaultdict(list)  # by viewer
        self.unheard = []  # posted as the bot was killed
        self.posts = defaultdict(set)  # by nonce
        self.seen = {}  # each message's number, for the account
        self.was_opened = self.lost_its_result = False
        world.watchers[self.channel.id].append(self._see)

    def play(self):
        """Says how far the game had got when it was judged, or raises `Stale`."""
        errors, empty_database = _Errors(), self.path.with_name("empty.db")
        logging.root.handlers = [errors]
        if empty_database.exists():
            shutil.copy(empty_database, self.path)
        self._boot()
        try:
            if not empty_database.exists():
                _commands[:] = self.world.commands
                with closing(sqlite3.connect(self.path)) as connection:
                    connection.execute("VACUUM INTO ?", (str(empty_database),))
            for step in self.schedule.steps:
                self.tell(f"== {step}")
                self.was_opened = self.was_opened or bool(self._query("SELECT 1 FROM tables"))
                if step.action == "restart":
                    self._restart(step)
                self.bot.run(self._take(step))
            self.bot.link.fates.clear()
            stage = self.bot.run(self._judge())
        finally:
            self.bot.kill()
            self.path.unlink()
        if problems := errors.lines + self.bot.link.malformed:
            raise Stale("an error", problems[0])
        return stage

    def _boot(self):
        self.bot = process.Process(self.world, self.path, self.random, self.schedule.pace, self.tell)

    def _restart(self, step):
        self.bot.kill()
        self.unheard += [each for each in self._messages(None) if each.nonce and each.age <= GATEWAY_DELAY + 0.01]
        with closing(clock.Loop()) as down:
            down.run_until_complete(asyncio.sleep(3 + step.wait))
        self._boot()

    # What people do

    async def _take(self, step):
        self.bot.link.fates.clear()
        self.bot.link.fates.extend(step.fates)
        random, world = Random(step.choice), self.world
        person = random.choice(self.people)
        match step.action:
            case "go on":
                self._go_on(random)
            case "play a while":
                for _ in range(random.randrange(4, 14)):
                    self._go_on(random)
                    await asyncio.sleep(1.5)
            case "tap any hand" if hands := [each for each in self._messages(person) if each in self.lit]:
                hand = random.choice(hands[-3:])
                world.click(person, hand, random.choice(random.choice(self.lit[hand][-2:])))
            case "ask for hand":
                self._ask_for_hand(person, random.choice([None, *self._public("hand")]))
            case "ask for table":
                world.command(person, self.channel, "tressette table")
            case "chat":
                for _ in range(5):
                    world.chat(person, self.channel)
            case "delete" | "dismiss" if messages := self._messages(person if step.action == "dismiss" else None):
                message = random.choice(messages[-3:])
                self.lost_its_result |= not self._query("SELECT 1 FROM tables WHERE is_open")
                self.dismissed[message.viewer].append(message)
                world.delete(message)
            case "idle":
                await asyncio.sleep(random.choice((12, 14.4, 16)) * 60)
            case "end":
                world.command(person, self.channel, "tressette end")
        await asyncio.sleep(step.wait)

    def _go_on(self, random):
        schedule, world, opener = self.schedule, self.world, self.people[0]
        options = {"game": schedule.game, "level": "easy", "deals": 1 if schedule.place == "alone" else 2}
        hands = [hands[-1] for hands in map(self._hands, self.people) if hands]
        if not self.was_opened and not self._query("SELECT 1 FROM tables"):
            options |= {} if schedule.place == "alone" else {"clock": schedule.clock}
            world.command(
                opener, self.channel, f"tressette {'solo' if schedule.place == 'alone' else 'new'}", **options
            )
        elif lobbies := self._public("start"):
            late = [each for each in self.people if each.name not in lobbies[-1].text]
            person, action = (late[0], "join") if late and lobbies[-1].enabled("join") else (opener, "start")
            world.click(person, lobbies[-1], lobbies[-1].enabled(action)[0])
        elif questions := self._public("vote"):
            world.click(random.choice(self.people), questions[-1], random.choice(questions[-1].enabled("vote")))
        elif hand := next((each for each in hands if each.enabled(*MOVES)), None):
            world.click(hand.viewer, hand, random.choice(hand.enabled(*MOVES)))
        elif missing := [each for each in self.people if not self._hands(each) or self._is_called(each)]:
            self._ask_for_hand(missing[0], (self._public("hand") or [None])[-1])

    def _ask_for_hand(self, person, message=None):
        if message:
            return self.world.click(person, message, message.enabled("hand")[0])
        return self.world.command(person, self.channel, "tressette hand")

    # What they see

    def _messages(self, viewer):
        messages = self.world.messages[self.channel.id].values()
        return [each for each in messages if each.viewer == viewer and each.author.name == "Tressette"]

    def _public(self, action):
        return [each for each in self._messages(None) if each.enabled(action)]

    def _hands(self, person):
        """Those that are live, oldest first."""
        return [each for each in self._messages(person) if each.enabled("refresh")]

    def _is_called(self, person):
        return any(person.id in each.pings for each in self._messages(None))

    def _see(self, message):
        self.posts[message.nonce].add(message)
        if message.viewer and not message.deleted and (refresh := message.enabled("refresh")):
            self.lit[message].append(message.enabled(*MOVES) or [":".join(refresh[0].split(":")[:2])])
        if self.is_telling:
            self.tell(f"     {self._name(message)}")

    def _name(self, message):
        number, whose = (
            self.seen.setdefault(message, len(self.seen) + 1),
            message.viewer.name if message.viewer else "all",
        )
        lit = (message.enabled(*MOVES) or message.enabled("refresh", "hand", "start", "rematch"))[:1]
        return (
            f"#{number} for {whose}: {'deleted' if message.deleted else f'{message.text[:70]!r} {lit} {message.alt}'}"
        )

    def _query(self, sql):
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(sql).fetchall()

    # The property

    async def _judge(self):
        self.tell("== taps and faults stop")
        await self._rest()
        open_ids = self._query("SELECT id FROM tables WHERE is_open")
        table = open_ids and await self.bot.app.tables.get(open_ids[0][0])
        await self._rest()
        if any(len(self.posts[each.nonce]) > 1 for each in self.unheard):
            return "not at all, as a post outlived both the bot and its nonce"  # nothing can find it again
        if table and not table.session.ending:
            await self._judge_game(table)
            game = table.session.game
            return "in the lobby" if game is None else "in a later deal" if game.deals[1:] else "in the first deal"
        self._judge_ending()
        return "after the game" if self._query("SELECT 1 FROM games") else "with no game"

    async def _rest(self):
        link, began = self.bot.link, time.monotonic()
        await asyncio.sleep(QUIET)
        while link.open or time.monotonic() < link.quiet_from + self._longest_silence():
            await asyncio.sleep(QUIET / 3)
            self._require(time.monotonic() < began + 3600, "requests never stop")

    def _longest_silence(self):
        """A clock plays on until everybody is away, and a global 429 or a deleted table is waited out."""
        return 70 if self.schedule.clock != "none" or self.schedule.place == "channel" else QUIET

    def _within_reach(self, messages):
        """Those that Discord lets the running bot write: any other waits for a tap."""
        tokens = [each for each in self.world.interactions.values() if each.made_at >= self.bot.began]
        reached = {m for each in tokens if each.age < TOKEN_SURE for m in (each.original, *each.followups)}
        return [each for each in messages if each in reached or (self.channel.has_bot and each.viewer is None)]

    def _judge_ending(self):
        everything = [each for viewer in (None, *self.people) for each in self._messages(viewer)]
        for message in self._within_reach(everything):
            is_live = message.enabled(*MOVES, "refresh", "start", "vote") or (
                message.enabled("hand") and not message.viewer
            )
            self._require(not is_live or self._is_a_lost_mention(message), "a message is live after the game", message)
        results = self._public("rematch")
        self._require(len(results) <= 1, "two results", *results)
        if self.schedule.place == "channel":
            self._require(len(self._messages(None)) <= 3, "more than three public messages", *self._messages(None))
            was_played = self._query("SELECT 1 FROM games")
            self._require(results or self.lost_its_result or not was_played, "no result")
            self._require(not self._query("SELECT 1 FROM tables"), "a finished table is still stored")

    async def _judge_game(self, table):
        """What a message should show is whatever the bot answers when it is asked afresh."""
        seated = [each for each in self.people if table.is_seated(each.id)]
        tables = [each for each in self._public("start") + self._public("hand") if not each.content]
        if reached := self._within_reach(tables):
            self._require(reached == tables[-1:], "an old table is live", *reached)
        self._require(reached or self.schedule.place != "channel", "no table")
        before = {
            each: _shown(each) for each in self._within_reach(tables + [h for p in seated for h in self._hands(p)])
        }
        mentions = [each for each in self._within_reach(self._public("hand")) if each.content]
        on_turn = table.session.on_turn
        for mention in mentions:
            is_true = "started" in mention.text or (on_turn and on_turn.id in mention.pings)
            self._require(is_true or self._is_a_lost_mention(mention), "a reminder is stale", mention)
        for person in seated:
            hands = self._within_reach(self._hands(person))
            self._require(len(hands) <= 1, "two live hands", *hands)
            for old in (each for each in self._within_reach(self._messages(person)) if "moved down" in each.text):
                below = [each for each in self._hands(person) + self.dismissed[person] if each.id > old.id]
                self._require(below, "a hand has moved down to nowhere", old)
        for person in filter(self._hands, seated):
            await self._judge_hand(table, person, [before[each] for each in before if each.viewer == person])
        if reached:
            self.world.command(self.people[0], self.channel, "tressette table")
            await asyncio.sleep(2)
            fresh = [each for each in self._public("start") + self._public("hand") if not each.content][-1]
            self._require(_shown(fresh) == before[reached[0]], "the table is stale", before[reached[0]], _shown(fresh))
        # Last, because asking for a hand brings back somebody who is away, and so the game goes on.
        for person in seated:
            if not self._hands(person):
                self._ask_for_hand(person)
                await asyncio.sleep(1)
                await self._judge_hand(table, person, [])

    async def _judge_hand(self, table, person, before):
        """Each hand that is still lit is tapped, as one that was out of reach has to be."""
        for hand in self._hands(person):
            self.world.click(person, hand, f"refresh:{table.id}")
            await asyncio.sleep(1)
        hands = self._hands(person)
        self._require(len(hands) == 1, "two live hands" if hands else "no live hand", *hands)
        for was in before:
            now = _shown(hands[0])
            has_notice = "💡" in was[0]  # which asking afresh takes away
            self._require(was[has_notice:] == now[has_notice:], "a hand is stale", was, now)
        on_turn = table.session.on_turn
        self._require(hands[0].enabled(*MOVES) or not (on_turn and on_turn.id == person.id), "no card is lit", hands[0])

    def _is_a_lost_mention(self, message):
        """A follow-up that must notify cannot be posted blank, so if its response is lost nobody can put it away."""
        return bool(message.content) and not self.channel.has_bot

    def _require(self, condition, fault, *details):
        if not condition:
            raise Stale(fault, *(each if isinstance(each, tuple) else self._name(each) for each in details))


def _shown(message):
    text = re.sub(r"<t:\d+:t>", "", message.text)  # a tap keeps a seat in a lobby for longer
    return text, message.alt, [(each["custom_id"], bool(each.get("disabled"))) for each in message.controls]
