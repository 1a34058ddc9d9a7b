"""Whom a change at a slow table must call, since nobody is watching it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from bot.notices.service import Notice
from bot.table.seats import yet_to_answer
from bot.table.session import Ending, Player, Session

QUESTION, GAME_OVER = "question", "game over"  # the kinds of notice


def calls_between(before: Session, after: Session) -> Iterator[Notice]:
    if not (after.setup.clock.is_slow and after.game):
        return
    for proposal in after.proposals:
        if proposal.number > before.proposals_made:
            yield from _call(after, QUESTION, proposal.number, yet_to_answer(after, proposal))
    if after.ending not in (None, before.ending, Ending.LOST_CHANNEL):
        yield from _call(
            after, GAME_OVER, 0, (each for each in after.seated if not _has_just_moved(each, before, after))
        )


def _has_just_moved(player: Player, before: Session, after: Session) -> bool:
    is_on_turn = before.on_turn is not None and before.on_turn.id == player.id
    return is_on_turn and after.moves_made > before.moves_made and player.timed_out is None


def _call(session: Session, kind: str, number: int, players: Iterable[Player]) -> Iterator[Notice]:
    if people := tuple(player.id for player in players):
        details = {"table": session.id, "number": number}
        key = f"{kind} {session.id} {number}"
        yield Notice(key, session.guild_id, session.channel_id, session.language, kind, details, people)
