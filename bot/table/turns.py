"""Moves, by people and on their behalf."""

from dataclasses import replace

from bot.engine import CallOut, Game, IllegalMove, Move, Play
from bot.table import refusals
from bot.table.place import Kind
from bot.table.session import MISSES_BEFORE_AWAY, Ending, Motion, Presence, Session
from bot.text.refusal import Refusal


def play(session: Session, user_id: int, move: Move, moment: tuple[int, int] | None) -> Session:
    """Make a person's move. `moment` is the deal and trick that a button was drawn for."""
    player = session.require_seated(user_id)
    game = session.require_game()
    if moment is not None and moment != (len(game.deals), len(game.deals[-1].tricks) + 1):
        raise Refusal(refusals.STALE)
    if game.turn != player.seat:
        raise Refusal(refusals.NOT_YOUR_TURN)
    if move == CallOut() and move in game.legal_moves() and not game.view(player.seat).offers_call_out:
        raise Refusal(refusals.TOO_FAR_TO_CALL_OUT, target=game.rules.target)
    cards_played = player.cards_played + isinstance(move, Play)
    session = session.with_player(replace(player, cards_played=cards_played, timed_out=None, was_refused=None))
    return _with_game(come_back(session, user_id), game.apply(move))


def play_for_seat(session: Session, move: Move) -> Session:
    """Make the computer's move: for its own seat, or for a person whose time has run out."""
    game = session.require_game()
    if late := session.on_turn:
        missed = late.missed_in_a_row + 1
        presence = Presence.AWAY if missed >= MISSES_BEFORE_AWAY else Presence.HERE
        timed_out = (len(game.deals), str(move))
        session = session.with_player(replace(late, missed_in_a_row=missed, presence=presence, timed_out=timed_out))
    return _with_game(session, game.apply(move))


def forced_card(session: Session) -> Play | None:
    """The only card of the person on turn, where playing it at once would tell nobody anything."""
    player, game = session.on_turn, session.game
    if player is None or game is None or player.missed_in_a_row:
        return None
    if not session.is_alone and len(game.deals[-1].hand) > 1:
        return None
    view = game.view(player.seat)
    return None if view.combinations or _is_a_choice(game) else Play(view.trick.playable(view.hand)[0])


def come_back(session: Session, user_id: int) -> Session:
    player = session.require_seated(user_id)
    return session.with_player(replace(player, presence=Presence.HERE, missed_in_a_row=0))


def keep_silent(session: Session, user_id: int, deal: int, silent: bool) -> Session:
    player = session.require_seated(user_id)
    game = session.require_game()
    if deal != len(game.deals):
        raise Refusal(refusals.STALE)
    try:
        return replace(session, game=game.keep_silent(player.seat, silent))
    except IllegalMove:
        raise Refusal(refusals.STALE) from None


def may_deal_on(session: Session) -> bool:
    return session.is_alone and session.ending is None and session.game is not None and session.game.needs_deal


def may_hint(session: Session) -> bool:
    return session.occasion.allows_hints and not session.ranked and len(session.seated) == 1


def take_hint(session: Session, user_id: int) -> Session:
    player = session.require_seated(user_id)
    if not may_hint(session):
        raise Refusal(refusals.NO_HINTS)
    if session.require_game().turn != player.seat:
        raise Refusal(refusals.STALE)
    # A friendly game against computers pays its bottle, hints or not.
    return replace(session, assisted=session.occasion.allows_undo)


def may_undo(session: Session, seat: int) -> bool:
    game = session.game
    if game is None or session.ending or not session.occasion.allows_undo:
        return False
    return any(deal.has_moved(seat) for deal in game.deals)


def undo(session: Session, user_id: int) -> Session:
    """Go back to the last turn at which the person had a choice, or failing that to their first."""
    player, game = session.require_seated(user_id), session.require_game()
    if not may_undo(session, player.seat):
        raise Refusal(refusals.NO_UNDO)
    numbers = range(max(1, len(game.deals) - 1), len(game.deals) + 1)
    turns = [before for number in numbers for before, _ in game.history(number) if before.turn == player.seat]
    earlier = next(filter(_is_a_choice, reversed(turns)), turns[0])
    session = session.with_player(replace(player, cards_played=earlier.cards_played(player.seat)))
    return replace(session, game=earlier, assisted=True)


def _is_a_choice(game: Game) -> bool:
    """Whether the seat on turn has more to choose than a signal."""
    view = game.view(game.turn)
    options = {move.card if isinstance(move, Play) else move for move in view.legal_moves if move != CallOut()}
    return len(options) > 1 or view.offers_call_out


def _with_game(session: Session, game: Game) -> Session:
    session = replace(session, game=game)
    if game.needs_deal:
        # Consent to end was given at another score.
        session = replace(session, proposals=tuple(each for each in session.proposals if each.motion is not Motion.END))
    is_over = game.result or (game.needs_deal and session.occasion.kind is Kind.PRACTICE)  # even if it is thrown in
    return session.closed(Ending.PLAYED) if is_over else session
