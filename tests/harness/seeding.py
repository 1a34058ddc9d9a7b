"""A database of running games, at every stage, with their messages in the loopback Discord."""

import time
from dataclasses import replace

from bot.cellar import Cellar
from bot.computer import Level
from bot.core.timekeeper import Timekeeper
from bot.engine import Play, Shuffle
from bot.table import Chance, Person, Session, Setup, Storage, lobby
from cogs.table.messages.public import LOBBY, TABLE
from data.database import Database
from data.delivery.queries import KeptRow, save
from tests.harness.loopback import Message
from tests.harness.loopback.messages import V2
from tests.harness.party import Party

MOST_MOVES = 80


async def seed_tables(discord, path, count, people=4, level="easy", *, waits_for_computer=False):
    """Return a party for each table, which is in a server of its own and has the default clock.

    By default a person is on turn, so that no computer moves before the search has loaded.
    """
    parties = [Party(discord, people, seed=number, clock="normal", level=level) for number in range(count)]
    database = await Database.open(path)
    timekeeper = Timekeeper(database, time.time, time.monotonic)
    await timekeeper.start()
    storage = Storage(database, Cellar(database, time.time).settle, timekeeper.note, tell=None)
    for party in parties:
        session = _played_a_while(party, waits_for_computer)
        await storage.save(None, session, time.time(), None)
        for slot in (LOBBY, TABLE):
            ids = (discord.post(_stand_in(party, session)).id,)
            row = KeptRow(f"table {session.id}", slot, session.guild_id, session.channel_id, ids, None, slot == LOBBY)
            await save(database.write, row)
    await database.close()
    return parties


def _played_a_while(party, waits_for_computer):
    channel, random = party.channel, party.random
    session = Session(
        Chance().game_id(),
        channel.guild_id,
        channel.id,
        "en",
        Setup(level=Level(party.options["level"])),
        Shuffle(random.randbytes(32).hex()),
    )
    for user in party.users:
        session = lobby.join(session, Person(user.id, user.name))
    session = _dealt(lobby.start(session, party.users[0].id))
    moves, waiting = random.randrange(4, MOST_MOVES), session
    for _ in range(moves):
        move = random.choice([move for move in session.game.legal_moves() if isinstance(move, Play)])
        after = replace(session, game=session.game.apply(move))
        if after.game.result:
            break
        session = _dealt(after)
        if (session.on_turn is None) == waits_for_computer:
            waiting = session
    return waiting


def _dealt(session):
    game = session.game
    return replace(session, game=game.deal(session.shuffle.deal(len(game.deals) + 1))) if game.needs_deal else session


def _stand_in(party, session):
    my_hand = {"type": 2, "style": 1, "label": "My hand", "custom_id": f"hand:{session.id}"}
    message = Message(party.channel)
    message.write({"flags": V2, "components": [{"type": 1, "components": [my_hand]}]}, {}, set())
    return message
