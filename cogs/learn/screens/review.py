"""The pages of a review: the verdict on the game, and each deal's chart and hands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from bot.computer import DealReview
from bot.learn.coach import Mistake, Study, most_broken
from bot.learn.coaching import moment
from bot.pictures import cards_picture
from bot.pictures.chart import course_picture
from bot.text.translations import N_
from bot.text.words import game_name
from cogs.learn.screens.walk import Walk
from cogs.ui import auction
from cogs.ui.blocks import Art, Block, Button, Option, Screen, Select, custom_id, lines, rows
from cogs.ui.exercise import teaching
from cogs.ui.fitting import packed_rows, small
from cogs.ui.terms import OCCASIONS
from cogs.ui.text import timestamp

COSTLIEST = 3
MOST_BUTTONS = 12  # any more mistakes are reached from the last of these
BAR_LENGTH = 10
MOST_OPTIONS = 25  # Discord's limit


def verdict_screen(walk: Walk, study: Study | None = None, trouble: str | None = None) -> Screen:
    """It tells of the deals that have been studied, and shows how the `study` of the rest is going."""
    t, stored, narrator = walk.t, walk.stored, walk.cast.narrator(walk.game.view(None))
    occasion = t(OCCASIONS[stored.occasion]) if stored.occasion in OCCASIONS else None
    about = " · ".join(filter(None, (game_name(t, stored.setup.game), occasion, timestamp(stored.ended_at))))
    return Screen.of(
        lines("### " + t("The coach's verdict"), *small(about, narrator.score())),
        *(_findings(walk) if walk.reviews else ()),
        _progress(walk, study) if study else trouble,
        *rows([walk.to_page(t("Study the rest"), walk.verdict_page)] if trouble else ()),
        *rows([walk.to_deal(1)] if len(walk.deals) == 1 else ()),
        *_lists(walk, walk.verdict_page),
    )


def deal_screen(walk: Walk, page: int) -> Screen:
    t, deal = walk.t, page // 2 + 1
    if page % 2:
        body, other = _chart(walk, walk.reviews[deal]), walk.to_page(t("The cards"), page - 1)
    else:
        body, other = _hands(walk, deal), walk.to_page(t("Chart"), page + 1)
    ways = [walk.to_verdict(), other if deal in walk.reviews else None, walk.to_tricks(deal)]
    return Screen.of(*body, *packed_rows(ways), *_lists(walk, page))


def _findings(walk: Walk) -> Iterator[Block | None]:
    t, mistakes, name = walk.t, walk.mistakes, walk.cast.names[walk.seat]
    basis = small(t("Each card is judged by what its player could know at the time."))
    if not mistakes:
        yield lines(f"✅ {name}: " + t("No other card was clearly better."), *basis)
        return
    lost = t.decimal(sum(each.choice.cost for each in mistakes) / len(walk.reviews))
    count = t.plural("{count} mistake", "{count} mistakes", len(mistakes))
    yield lines(
        t("{name}: **{points} points lost a deal**, in {mistakes}", name=name, points=lost, mistakes=count), *basis
    )
    yield from _mistakes(walk, mistakes[:COSTLIEST], with_deal=len(walk.deals) > 1)
    if broken := most_broken(mistakes):
        principle, times = broken
        often = t.plural("Broken most often, {count} time:", "Broken most often, {count} times:", times)
        yield lines(*small(often if times > 1 else t("To work on:")), teaching(t, principle))
        yield from rows([Button(t("Practise"), custom_id("principle", principle.key))])


def _progress(walk: Walk, study: Study) -> str:
    filled = int(BAR_LENGTH * study.done)
    heading = walk.t("Studying deal {number} of {total}…", number=study.deal, total=len(walk.deals))
    return lines(heading, "▰" * filled + "▱" * (BAR_LENGTH - filled))


def _lists(walk: Walk, page: int) -> Iterator[Select]:
    t = walk.t
    if len(walk.deals) > 1:
        first = 0 if page == walk.verdict_page else max(0, page // 2 - MOST_OPTIONS // 2)
        near = walk.deals[first:][:MOST_OPTIONS]
        deals = tuple(Option(t("Deal {number}", number=deal), str(walk.page_of(deal))) for deal in near)
        yield Select(custom_id("reviewjump", walk.stored.id, walk.seat), t("Go to a deal"), deals)
    if not walk.stored.sealed:
        seats = tuple(Option(label, str(seat)) for seat, label in enumerate(walk.cast.labels) if seat != walk.seat)
        yield Select(custom_id("reviewpage", walk.stored.id, page), t("Judge another player"), seats)


def _hands(walk: Walk, number: int) -> list[Block | None]:
    t, dealt, narrator = walk.t, walk.game.deals[number - 1].dealt, walk.cast.narrator(walk.game.view(None, number))
    hands = (lines(narrator.side((seat,)), narrator.cards(dealt[seat])) for seat in walk.open_seats)
    sealed = t("The other hands stay closed while others have yet to play these cards.") if walk.stored.sealed else None
    thrown_in = narrator.reason() if not narrator.view.tricks else None
    return [
        "### " + t("Deal {number}: the cards as dealt", number=number),
        Art.of(cards_picture, t, tuple((walk.cast.labels[seat], dealt[seat]) for seat in walk.open_seats)),
        lines(*small(*hands, sealed)),
        lines(
            *small(auction.bids(narrator), auction.exchange(narrator), *narrator.declarations(), thrown_in),
            narrator.trumps(),
            narrator.gains(),
        ),
    ]


def _chart(walk: Walk, review: DealReview) -> list[Block | None]:
    t, game = walk.t, walk.game
    mistakes = sorted((each for each in walk.mistakes if each.deal == review.deal), key=lambda each: each.choice.index)
    view, turns, is_bad = game.view(None, review.deal), review.course(game, walk.seat), game.variant.points_are_bad
    end = view.settlement.points[view.side_of(walk.seat)] if view.settlement and review.outlooks else None
    if not review.outlooks:
        title, key = t("Points lost by mistakes"), None
    else:
        title = t("Expected points (fewer is better)") if is_bad else t("Expected points")
        told = N_("At first {start} points could be expected.")
        if end is not None:
            told = N_("At first {start} points could be expected, and the deal gave {end}.")
        key = t(told, start=t.decimal(turns[0].before), end=end) if turns else None
    legend = t("Only a red fall is a mistake: the line also moves with the cards of the others.") if key else None
    numbers = tuple(map(walk.number, mistakes))
    return [
        "### " + t("Deal {number}: the play of {name}", number=review.deal, name=walk.cast.names[walk.seat]),
        Art.of(course_picture, t, title, turns, end, numbers, fewer_is_better=is_bad) if turns else None,
        lines(*small(key, legend)),
        *(_mistakes(walk, mistakes, with_deal=False) if mistakes else ["✅ " + t("No other card was clearly better.")]),
    ]


def _mistakes(walk: Walk, mistakes: Sequence[Mistake], *, with_deal: bool) -> list[Block]:
    """Where each was and what it cost, but not the answer."""
    t, told = walk.t, []
    for mistake in mistakes:
        where = f"{t('Deal {number}', number=mistake.deal)} · " * with_deal + moment(t, mistake.choice)
        cost = t("costs {points}", points=t.decimal(mistake.choice.cost))
        told.append(f"**{walk.number(mistake)}** · {where} · {cost}")
    told += small(t("Tap a number, and see if you can do better."))
    return [lines(*told), *rows(map(walk.to_mistake, mistakes[:MOST_BUTTONS]), 4)]
