"""Which public messages a table should have now, and what each should say."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from bot.table import Table
from bot.table.table import Progress
from bot.text.translations import language
from cogs.delivery.delivery import Delivery
from cogs.table.results import result_screen
from cogs.table.screens.lobby import closed_lobby_screen, draw_screen, lobby_screen
from cogs.table.screens.notices import invitation_screen, question_screen, reminder_screen, start_screen
from cogs.table.screens.table import table_screen
from cogs.ui.blocks import Screen

LOBBY, DEAL, QUESTION, REMINDER, CLOSING = "lobby", "deal", "question", "reminder", "closing"
INVITATION, START = "invitation", "start"
LEFT_STANDING = (INVITATION, START)  # once posted, since a mention whose message has gone only puzzles people


class Slot(NamedTuple):
    """The part that one public message plays."""

    kind: str
    number: int = 0

    @classmethod
    def parse(cls, name: str) -> Slot:
        kind, _, number = name.partition(" ")
        return cls(kind, int(number))

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"


def wanted(table: Table, progress: Progress) -> Iterator[Slot]:
    """In the order in which they stand in the channel. Any other message is deleted, unless it is left standing."""
    if progress.had_lobby:
        yield Slot(LOBBY)
    if progress.has_invitations:
        yield Slot(INVITATION)
    if progress.waited and not (progress.tricks or progress.ending):
        yield Slot(START)
    yield from (Slot(DEAL, number) for number in range(1, progress.deals + 1))
    yield from (Slot(QUESTION, number) for number in progress.questions)
    if table.reminder_is_due:
        yield Slot(REMINDER, progress.moves)  # one a turn, because an edit notifies nobody
    if progress.ending and progress.deals:
        yield Slot(CLOSING)


def live(progress: Progress) -> Slot:
    """The lobby or the table that is in play."""
    return Slot(DEAL, progress.deals) if progress.deals else Slot(LOBBY)


def is_final(progress: Progress, slot: Slot) -> bool:
    """Whether the slot's screen has stopped changing for good."""
    if slot.kind == DEAL:
        return bool(progress.ending) or slot.number <= progress.deals_over
    return slot.kind in (LOBBY, CLOSING) and bool(progress.ending or progress.deals)


def is_said_once(table: Table, slot: Slot) -> bool:
    """Whether the slot is left alone once it is posted, so that nobody is mentioned by it twice."""
    return slot.kind in LEFT_STANDING or (slot.kind == REMINDER and table.setup.clock.is_slow)


async def screen_for(delivery: Delivery, table: Table, slot: Slot) -> Screen | None:
    """None for a slot that is no longer wanted."""
    progress = table.progress
    if slot not in wanted(table, progress):
        return None
    t, scene = language(table.language), table.scene(deal=slot.number if slot.kind == DEAL else None)
    app, faces = delivery.bot.app, delivery.emoji.faces(t)
    if slot.kind == DEAL:
        return table_screen(t, faces, scene)
    if slot.kind == QUESTION:
        return question_screen(t, scene, next(each for each in scene.questions if each.number == slot.number))
    if slot.kind == REMINDER:
        return reminder_screen(t, scene)
    if slot.kind == INVITATION:
        return invitation_screen(t, scene)
    if slot.kind == START:
        return start_screen(t, scene, progress.waited)
    if slot.kind == CLOSING:
        return await result_screen(app, t, faces, table, scene)
    if progress.deals:
        return draw_screen(t, faces, scene, scene.draw, scene.first_dealer)
    return closed_lobby_screen(t) if progress.ending else lobby_screen(t, scene, delivery.bot.invite_link)
