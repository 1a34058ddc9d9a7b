"""A review's positions: a mistake as its player faced it, and a deal trick by trick."""

from __future__ import annotations

from dataclasses import replace

from bot.computer import Choice, DealReview
from bot.computer.review import steps
from bot.engine import Card, Game, Move, Phase, Play
from bot.engine.cards import thirds_of
from bot.learn.coaching import moment, option_name, reason_sentence
from bot.pictures.mistake import mistake_picture
from bot.pictures.table import tableau_picture
from bot.pictures.tableau import Tableau
from cogs.learn.screens.walk import Walk
from cogs.ui import auction
from cogs.ui.blocks import Art, Screen, lines
from cogs.ui.fitting import packed_rows, small
from cogs.ui.paging import pager
from cogs.ui.text import face


def mistake_screen(walk: Walk, review: DealReview, choice: Choice) -> Screen:
    t, deal, mistakes = walk.t, review.deal, review.mistakes(walk.seat)
    place, (position, move) = mistakes.index(choice), steps(walk.game, deal)[choice.index]
    narrator = walk.narrator(position.view(None))
    heading = t("Mistake {number} of {total}", number=place + 1, total=len(mistakes))
    where = f"{walk.names[walk.seat]} · {t('Deal {number}', number=deal)} · {moment(t, choice)}"
    hand = t("Hand: {cards}", cards=narrator.cards(position.deals[-1].hand))
    before = (narrator.last_trick(),) if choice.trick else (auction.bids(narrator), auction.exchange(narrator))
    turning = pager(t, place, len(mistakes), lambda each: walk.to_mistake("", deal, mistakes[each]).custom_id)
    return Screen.of(
        lines(f"### {heading}", *small(where)),
        Art.of(mistake_picture, t, _faced(walk, position), choice.played, choice.better),
        lines(*small(*before, narrator.this_trick(), hand)),
        _verdict(walk, choice, move),
        *packed_rows([*turning, walk.try_again(deal, choice.index)]),
        *packed_rows(
            [
                walk.to_page(t("Chart"), 2 * deal - 1),
                walk.to_trick(t("Trick by trick"), deal, choice.trick or 1)
                if walk.game.deals[deal - 1].tricks
                else None,
            ]
        ),
    )


def trick_screen(walk: Walk, deal: int, number: int, review: DealReview | None) -> Screen:
    """A finished trick, with the cards that are left. It needs no coach, but tells of a mistake once one is known."""
    t, positions, total = walk.t, steps(walk.game, deal), len(walk.game.deals[deal - 1].tricks)
    after = next(game for game, _ in positions if len(game.deals[-1].tricks) == number)
    index, own = next(
        (index, game)
        for index, (game, _) in enumerate(positions)
        if game.turn == walk.seat and game.deals[-1].phase is Phase.PLAY and len(game.deals[-1].tricks) == number - 1
    )
    view, hands = after.view(None), after.deals[-1].hands
    narrator = walk.narrator(replace(view, trick=view.tricks[-1]))
    left = (f"{narrator.side((seat,))}: {narrator.cards(hands[seat])}" for seat in walk.open_seats if hands[seat])
    taken = [sum(thirds_of(each.cards) for each in view.tricks if each.winner in side) for side in view.sides]
    mistake = next((each for each in review.mistakes(walk.seat) if each.index == index), None) if review else None
    has_choice = len(own.deals[-1].trick.playable(own.deals[-1].hand)) > 1
    return Screen.of(
        "### " + t("Deal {deal}, trick {trick} of {total}", deal=deal, trick=number, total=total),
        Art.of(tableau_picture, t, replace(_tableau(walk, after), playable=frozenset())),
        lines(narrator.this_trick(), *small(narrator.stock(), narrator.taken(taken)), narrator.count()),
        lines(*small(*left)),
        _verdict(walk, mistake, positions[index][1]) if mistake else None,
        *packed_rows(
            [
                *pager(t, number - 1, total, lambda each: walk.to_trick("", deal, each + 1).custom_id),
                walk.to_page(t("Chart"), 2 * deal - 1),
                walk.try_again(deal, index) if has_choice else None,
            ]
        ),
    )


def _tableau(walk: Walk, position: Game) -> Tableau:
    return Tableau.from_seat(walk.t, position.view(walk.seat), walk.labels)


def _faced(walk: Walk, position: Game) -> Tableau:
    """On lead the table is cleared, so that the trick before is not taken for the one being judged."""
    tableau = _tableau(walk, position)
    is_on_lead = position.deals[-1].tricks and not position.deals[-1].trick.cards
    return replace(tableau, plays=(), winner=None, speeches=(), awaits_card=True) if is_on_lead else tableau


def _verdict(walk: Walk, choice: Choice, move: Move | None) -> str:
    t, said = walk.t, move.signal if isinstance(move, Play) else None
    assert choice.better is not None
    played, better = (
        (f"{face(walk.faces, option)} " if isinstance(option, Card) else "") + option_name(t, option, signal)
        for option, signal in ((choice.played, said), (choice.better, choice.signal))
    )
    return lines(
        "❌ " + t("Chosen: {move}", move=played),
        "✅ " + t("Better by {points} points: **{move}**", points=t.decimal(choice.cost), move=better),
        reason_sentence(t, choice.reason) if choice.reason else None,
    )
