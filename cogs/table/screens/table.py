"""The public table, which is one message for the whole game, and an earlier deal as anybody may ask to see it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.engine import Cards, Phase
from bot.pictures import cards_picture
from bot.pictures.tableau import has_partners
from bot.table import Chair, Scene
from bot.table.place import Venue
from bot.text.translations import Language
from bot.text.words import game_name
from cogs.table.screens.story import background, deadline, handover, on_the_table, status, table_art, with_trick
from cogs.ui.blocks import BAIZE, GREY, Art, Button, Caption, Screen, custom_id, lines, rows
from cogs.ui.fitting import packed_lines, packed_rows, small
from cogs.ui.narration import Narrator
from cogs.ui.paging import pager
from cogs.ui.text import Faces, seat_labels, seat_names, short_cards

DEAL_LINES_LENGTH = 1000  # characters, of the 4,000 in a message; the oldest lines give way
HANDOVERS_TOLD = 3


def my_hand(t: Language, scene: Scene) -> Button:
    return Button(t("My hand"), custom_id("hand", scene.id), ButtonStyle.primary, "🃏")


def table_screen(t: Language, faces: Faces, scene: Scene) -> Screen:
    view = scene.view
    assert view is not None
    narrator, is_open = Narrator.of(t, faces, scene), scene.ending is None
    has_free_seat = is_open and not scene.occasion.must_finish and any(chair.computer for chair in scene.chairs)
    return Screen.of(
        lines(
            _title(narrator),
            _score(narrator, scene.chairs),
            *small(t("Points are bad: the lowest total wins.") if view.variant.points_are_bad else None),
            *small(*_earlier_deals(narrator, scene), narrator.taken(scene.taken)),
        ),
        table_art(t, scene),
        lines(background(narrator), narrator.all_tricks(), *small(*_handovers(t, scene))),
        _now(scene, narrator),
        *packed_rows(
            [
                my_hand(t, scene) if is_open else None,
                Button(t("Deals"), custom_id("deals", scene.id)) if scene.counted else None,
                Button(t("Take a seat"), custom_id("offer", scene.id)) if has_free_seat else None,
            ]
        ),
        colour=BAIZE if is_open else GREY,
    )


def deal_screen(
    narrator: Narrator,
    game_id: str,
    chairs: Sequence[Chair],
    open_hands: Sequence[Cards],
    deals: int,
    remark: str | None,
) -> Screen:
    """One of the `deals` that are over. There are no `open_hands` while others have yet to play the same cards."""
    t, view = narrator.t, narrator.view
    # Not in the deck's own emoji, which are so long to write that the message could not hold them twice.
    hands = (f"{name}: {short_cards(t, {}, cards)}" for name, cards in zip(narrator.names, open_hands, strict=False))
    as_dealt = "-# " + t("The hands as they were dealt")
    tricks = lines(narrator.all_tricks(), *small(remark))
    return Screen.of(
        lines(_title(narrator), _score(narrator, chairs)),
        lines(narrator.count(), background(narrator)),
        as_dealt if open_hands and tricks else None,
        Art.of(cards_picture, t, tuple(zip(seat_labels(t, chairs), open_hands, strict=True))) if open_hands else None,
        Caption(tricks or as_dealt, lines(*small(*hands), tricks)) if open_hands else tricks,
        *rows(pager(t, view.deal - 1, deals, lambda page: custom_id("deals", game_id, page + 1))),
        colour=GREY,
    )


def _score(narrator: Narrator, chairs: Sequence[Chair]) -> str:
    """Those who play each for themselves share lines."""
    narrator, view = replace(narrator, names=seat_names(narrator.t, chairs)), narrator.view
    if has_partners(view):
        return narrator.score()
    totals = zip(narrator.names, view.score, strict=True)
    return lines(*packed_lines(f"{name}\N{NO-BREAK SPACE}**{total}**" for name, total in totals))


def _title(narrator: Narrator) -> str:
    name = game_name(narrator.t, narrator.view.variant.name)
    return lines(*small(f"**{name}** · {narrator.progress()}"), narrator.trumps())


def _earlier_deals(narrator: Narrator, scene: Scene) -> list[str]:
    told, number = [], 1
    for deal in scene.counted[: narrator.view.deal - 1]:
        told.append(narrator.deal_line(number, deal))
        number += deal.points is not None
    while sum(map(len, told)) > DEAL_LINES_LENGTH:
        del told[0]
    return told


def _handovers(t: Language, scene: Scene) -> Iterator[str]:
    return (handover(t, scene, change) for change in scene.handovers[-HANDOVERS_TOLD:])


def _now(scene: Scene, narrator: Narrator) -> Caption | None:
    t, view = narrator.t, narrator.view
    if view.phase is Phase.OVER:
        in_full = on_the_table(narrator)
        brief = lines(narrator.gains(), *small(narrator.set_aside(), narrator.reason()))
        return Caption(brief or in_full, in_full) if in_full else None
    if scene.ending:
        told = lines(narrator.this_trick(), "-# " + t("The game ended here."))
        return Caption(told, told)
    waking = t("If the table falls silent, press **My hand**.") if scene.place.venue is Venue.GUEST else None
    notes = small(narrator.knock(), *narrator.late_plays(scene.late_cards), deadline(t, scene), waking)
    waiting = status(scene, narrator)
    return Caption(lines(with_trick(waiting, narrator), *notes), lines(on_the_table(narrator), waiting, *notes))
