"""Moves, by people and on their behalf."""

from dataclasses import replace

from bot.engine import Game, IllegalMove, Move, Play
from bot.refusal import Refusal
from bot.table.session import Ending, Motion, Presence, Session
from bot.translations import N_

MISSES_BEFORE_AWAY = 2


class StaleClick(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("Play has moved on since that button, so here is your hand as it is now."))


def play(session: Session, user_id: int, move: Move, moment: tuple[int, int] | None) -> Session:
    """Make a person's move. `moment` is the deal and trick that a button was drawn for."""
    player = session.require_seated(user_id)
    game = session.require_game()
    if moment is not None and moment != (len(game.deals), len(game.deals[-1].tricks) + 1):
        raise StaleClick
    if game.turn != player.seat:
        raise Refusal(N_("It is not your turn, so wait for your hand to light up."))
    session = session.with_player(replace(player, cards_played=player.cards_played + isinstance(move, Play)))
    return _with_game(come_back(session, user_id), game.apply(move))


def play_for_seat(session: Session, move: Move) -> Session:
    """Make the computer's move: for its own seat, or for a person whose time has run out."""
    game = session.require_game()
    if late := session.on_turn:
        missed = late.missed_in_a_row + 1
        presence = Presence.AWAY if missed >= MISSES_BEFORE_AWAY else Presence.HERE
        session = session.with_player(replace(late, missed_in_a_row=missed, presence=presence))
    return _with_game(session, game.apply(move))


def come_back(session: Session, user_id: int) -> Session:
    player = session.require_seated(user_id)
    return session.with_player(replace(player, presence=Presence.HERE, missed_in_a_row=0))


def keep_silent(session: Session, user_id: int, deal: int, silent: bool) -> Session:
    player = session.require_seated(user_id)
    game = session.require_game()
    if deal != len(game.deals):
        raise StaleClick
    try:
        return replace(session, game=game.keep_silent(player.seat, silent))
    except IllegalMove:
        raise StaleClick from None


def _with_game(session: Session, game: Game) -> Session:
    session = replace(session, game=game)
    if game.needs_deal:
        # Consent to end was given at another score.
        session = replace(session, proposals=tuple(each for each in session.proposals if each.motion is not Motion.END))
    return session.closed(Ending.PLAYED) if game.result else session
