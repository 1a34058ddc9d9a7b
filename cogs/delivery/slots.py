"""Which public messages a table should have now, and what each should say."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.engine import Phase
from bot.table import Table
from bot.translations import language
from cogs.delivery.post import Post
from cogs.game.screens.closing import closing_screen
from cogs.game.screens.lobby import closed_lobby_screen, draw_screen, lobby_screen
from cogs.game.screens.notices import question_screen, reminder_screen
from cogs.game.screens.table import table_screen
from cogs.ui.blocks import Screen
from cogs.ui.text import seat_labels

LOBBY, DEAL, QUESTION, REMINDER, CLOSING = "lobby", "deal", "question", "reminder", "closing"


@dataclass(frozen=True, slots=True)
class Slot:
    kind: str
    number: int = 0

    @classmethod
    def parse(cls, name: str) -> Slot:
        kind, _, number = name.partition(" ")
        return cls(kind, int(number))

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


def wanted(table: Table) -> Iterator[Slot]:
    """In the order in which they stand in the channel. Any other message of the table's is deleted."""
    session = table.session
    deals = session.game.deals if session.game else ()
    yield Slot(LOBBY)
    yield from (Slot(DEAL, number) for number in range(1, len(deals) + 1))
    yield from (Slot(QUESTION, proposal.number) for proposal in session.proposals)
    if table.reminder_is_due:
        yield Slot(REMINDER, sum(len(deal.moves) for deal in deals))  # one a turn, because an edit notifies nobody
    if session.ending and deals:
        yield Slot(CLOSING)


def live(table: Table) -> Slot:
    """The lobby or the table that is in play."""
    game = table.session.game
    return Slot(DEAL, len(game.deals)) if game else Slot(LOBBY)


def is_final(table: Table, slot: Slot) -> bool:
    """Whether the slot's screen has stopped changing for good."""
    session = table.session
    if slot.kind == DEAL and session.game and not session.ending:
        return session.game.deals[slot.number - 1].phase is Phase.OVER
    return slot.kind in (LOBBY, DEAL, CLOSING) and not session.in_lobby


async def screen_for(post: Post, table: Table, slot: Slot) -> Screen | None:
    """None for a slot that is no longer wanted."""
    if slot not in wanted(table):
        return None
    session, t = table.session, language(table.session.language)
    scene = table.scene(deal=slot.number if slot.kind == DEAL else None)
    if slot.kind == DEAL:
        return table_screen(t, post.faces, scene)
    if slot.kind == QUESTION:
        return question_screen(t, scene, next(each for each in scene.questions if each.number == slot.number))
    if slot.kind == REMINDER:
        return reminder_screen(t, scene)
    if slot.kind == CLOSING:
        record = replace(session.record(), names=seat_labels(t, scene.chairs))
        return closing_screen(t, scene, record, await post.bot.app.cellar.payouts(session.id), ranked=session.ranked)
    if session.game:
        return draw_screen(t, post.faces, scene, scene.draw, session.game.first_dealer)
    return closed_lobby_screen(t) if session.ending else lobby_screen(t, scene)
