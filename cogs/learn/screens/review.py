"""The pages of a review: each deal's hands and its chart, and then the verdict on the game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from discord import ButtonStyle

from bot.computer import Choice, DealReview
from bot.learn.coaching import moment, reason_sentence
from bot.pictures import cards_picture
from bot.pictures.chart import course_picture
from bot.text.translations import N_, Language
from cogs.learn.screens.walk import Walk
from cogs.ui import auction
from cogs.ui.blocks import GREY, Art, Block, Option, Screen, Select, custom_id, lines, rows
from cogs.ui.fitting import packed_rows, small
from cogs.ui.paging import pager

COSTLIEST = 3
MOST_BUTTONS = 12  # any more mistakes are reached from the last of these
BAR_LENGTH = 10
MOST_OPTIONS = 25  # Discord's limit


def page_screen(walk: Walk, page: int, reviews: Mapping[int, DealReview]) -> Screen:
    t, deal = walk.t, page // 2 + 1
    steps = None
    if deal not in walk.deals:
        body = _verdict(walk, reviews)
    else:
        body = _chart(walk, reviews[deal]) if page % 2 else _hands(walk, deal)
        steps = walk.to_trick(t("Trick by trick"), deal, 1) if walk.game.deals[deal - 1].tricks else None
    turning = pager(t, page, walk.last_page + 1, lambda each: walk.to_page("", each).custom_id)
    return Screen.of(*body, *packed_rows([*turning, steps]), *_lists(walk, page))


def progress_screen(t: Language, deal: int, done: float) -> Screen:
    filled = round(done * BAR_LENGTH)
    bar = "▰" * filled + "▱" * (BAR_LENGTH - filled)
    return Screen.of(lines(t("Studying deal {number}…", number=deal), bar), colour=GREY)


def _lists(walk: Walk, page: int) -> Iterator[Select]:
    t = walk.t
    if not walk.sealed:
        seats = tuple(Option(label, str(seat), chosen=seat == walk.seat) for seat, label in enumerate(walk.labels))
        yield Select(custom_id("reviewpage", walk.game_id, page), t("Whose cards to judge"), seats)
    if len(walk.deals) > 1:
        near = walk.deals[max(0, page // 2 - MOST_OPTIONS // 2) :][: MOST_OPTIONS - 1]
        deals = (Option(t("Deal {number}", number=deal), str(2 * deal - 1)) for deal in near)
        verdict = Option(t("The whole game"), str(walk.last_page))
        yield Select(custom_id("reviewjump", walk.game_id, walk.seat), t("Go to…"), (*deals, verdict))


def _hands(walk: Walk, number: int) -> list[Block | None]:
    t, dealt, narrator = walk.t, walk.game.deals[number - 1].dealt, walk.narrator(walk.game.view(None, number))
    hands = (lines(narrator.side((seat,)), narrator.cards(dealt[seat])) for seat in walk.open_seats)
    sealed = t("The other hands stay closed while others have yet to play these cards.") if walk.sealed else None
    thrown_in = narrator.reason() if not narrator.view.tricks else None
    return [
        "### " + t("Deal {number}: the cards as dealt", number=number),
        Art.of(cards_picture, t, tuple((walk.labels[seat], dealt[seat]) for seat in walk.open_seats)),
        lines(*small(*hands, sealed)),
        lines(
            *small(auction.bids(narrator), auction.exchange(narrator), *narrator.declarations(), thrown_in),
            narrator.gains(),
        ),
        "-# " + t("Press **Next** for the coach's view of this deal."),
    ]


def _chart(walk: Walk, review: DealReview) -> list[Block | None]:
    t, game, mistakes = walk.t, walk.game, review.mistakes(walk.seat)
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
    legend = t("The line falls in red at each mistake. Tap a number to see it.") if mistakes else None
    luck = t("Between turns the line moves with the cards of the others.") if key else None
    return [
        "### " + t("Deal {number}: the play of {name}", number=review.deal, name=walk.names[walk.seat]),
        Art.of(course_picture, t, title, turns, end, fewer_is_better=is_bad) if turns else None,
        lines(*small(key, luck, legend)),
        *_mistakes(walk, [(review.deal, choice) for choice in mistakes], in_full=False),
    ]


def _verdict(walk: Walk, reviews: Mapping[int, DealReview]) -> list[Block | None]:
    found = [(deal, choice) for deal in walk.deals for choice in reviews[deal].mistakes(walk.seat)]
    return [
        "### " + walk.t("The costliest cards of {name}", name=walk.names[walk.seat]),
        *_mistakes(walk, sorted(found, key=lambda each: -each[1].cost)[:COSTLIEST], in_full=True),
    ]


def _mistakes(walk: Walk, found: Sequence[tuple[int, Choice]], *, in_full: bool) -> list[Block | None]:
    t, told, buttons = walk.t, [], []
    for number, (deal, choice) in enumerate(found, 1):
        where = f"{t('Deal {number}', number=deal)} · " * in_full + moment(t, choice)
        moves = t(
            "{better} was better than {played}", better=walk.short(choice.better), played=walk.short(choice.played)
        )
        why = reason_sentence(t, choice.reason) if in_full and choice.reason else None
        told += [f"**{number}** · {where} · " + t("costs {points}", points=t.decimal(choice.cost)), *small(moves, why)]
        buttons.append(walk.to_mistake(str(number), deal, choice, ButtonStyle.danger))
    basis = "-# " + t("Each card is judged by what its player could know at the time.")
    return [lines(*told or ["✅ " + t("No other card was clearly better.")], basis), *rows(buttons[:MOST_BUTTONS], 4)]
