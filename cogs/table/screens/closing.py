"""The closing message: who won and how, the bottles, and the record."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.cellar import Payout
from bot.computer import Level, can_review
from bot.engine import Record, Win
from bot.pictures import end_picture
from bot.table import Ending, Scene
from bot.table.outcome import Participant
from bot.table.place import Kind, Venue
from bot.text.translations import N_, Language
from bot.text.words import bottles, told_apart
from cogs.table.screens.alone import play_alone
from cogs.table.screens.story import table_art
from cogs.ui.blocks import GREY, WINE, Art, Block, Button, Caption, Download, Screen, custom_id, lines, rows
from cogs.ui.fitting import small
from cogs.ui.narration import Narrator
from cogs.ui.terms import LEVELS
from cogs.ui.text import Faces, escaped, seat_labels, seat_names, short_names, timestamp

_SPECIAL_WINS = {
    Win.CAPPOTTO: N_("Cappotto! One side took every trick."),
    Win.STRAMAZZO: N_("Stramazzo! All 11 points, without all the tricks."),
    Win.CAPPOTTONE: N_("Cappottone! One player took every trick."),
}


def closing_screen(
    t: Language,
    faces: Faces,
    scene: Scene,
    record: Record | None,
    payouts: Sequence[Payout],
    earned: Level | None = None,
) -> Screen:
    """Who won and what they got come first, and the arithmetic last.

    At a table of one's own it takes the hand's place, so it also tells how the last deal ended. There is no record
    while others have yet to play the same cards. `earned` is the level that a solo game has opened.
    """
    view = scene.view
    assert view is not None
    narrator = Narrator(t, faces, view, seat_names(t, scene.chairs))
    is_own, ranked = scene.place.venue is Venue.OWN, scene.ranked
    names = _people(t, scene)
    paid = [payout for payout in payouts if payout.bottles]
    rematch = Button(t("Rematch"), custom_id("rematch", scene.id), ButtonStyle.primary)
    review = Button(t("Review"), custom_id("review", scene.id))
    picture = _picture(t, scene, with_bottles=bool(paid))
    return Screen.of(
        headline(t, scene),
        lines(*(_payment(t, payout, names.get(payout.user_id), ranked=ranked) for payout in paid)),
        picture,
        lines(_manner(t, scene, narrator), narrator.score()),
        lines(
            *small(*(_standing(t, scene, each, names[each.user_id]) for each in scene.results)),
            *small(*(_rating(t, payout, names.get(payout.user_id)) for payout in payouts)),
            *small(_why_unranked(t, scene, names) if paid and not ranked else None),
            *small(t("A game of a fixed number of deals pays no bottle.") if _pays_nothing(scene) else None),
            *small(t("No bottle: you used **Hint** or **Undo**.") if _won_with_help(scene) else None),
            *small(_seal(t, scene) if record is None else None),
        ),
        _arithmetic(narrator, is_drawn=picture == table_art(t, scene)) if is_own and view.settlement else None,
        Download(f"tressette-{scene.id}.json", record.dumps().encode() + b"\n") if record else None,
        *(_next_level(t, scene, earned) if earned else ()),
        *rows(
            [
                rematch if scene.occasion.kind is Kind.FRIENDLY else None,
                play_alone(t("Play again"), scene.setup) if scene.occasion.kind is Kind.SOLO else None,
                review if view.result and record and can_review(record.game) else None,
            ]
        ),
        colour=WINE if view.result else GREY,
    )


def outcome(t: Language, scene: Scene) -> str:
    """Who won, why the game ended there, and the score."""
    assert scene.view is not None
    narrator = Narrator(t, {}, scene.view, seat_names(t, scene.chairs))
    return lines(headline(t, scene), _manner(t, scene, narrator), narrator.score())


def _arithmetic(narrator: Narrator, *, is_drawn: bool) -> Caption | str:
    """How the last deal ended, in small print, but for what a picture of its count shows."""
    undrawn = lines(*small(narrator.last_trick(), narrator.set_aside(), narrator.reason()))
    return Caption(undrawn, narrator.arithmetic()) if is_drawn else narrator.arithmetic()


def _next_level(t: Language, scene: Scene, level: Level) -> list[Block]:
    onward = replace(play_alone(t(LEVELS[level]), replace(scene.setup, level=level)), style=ButtonStyle.success)
    return ["⬆️ " + t("Two wins running! You are ready for the next level."), *rows([onward])]


def _picture(t: Language, scene: Scene, *, with_bottles: bool) -> Art | None:
    """The winners; but somebody who has lost alone sees the last count instead."""
    view, labels = scene.view, seat_labels(t, scene.chairs)
    if view is None or view.result is None:
        return None
    if scene.place.venue is Venue.OWN and not any(each.won for each in scene.results):
        return table_art(t, scene)
    return Art.of(end_picture, t, view, labels, _shown_winners(scene), with_bottles=with_bottles)


def _shown_winners(scene: Scene) -> tuple[int, ...]:
    """The winning seats, but for those whose person is not credited with the win."""
    winners = scene.view.result.winners if scene.view and scene.view.result else ()
    credited = {each.seat for each in scene.results if each.won}
    return tuple(seat for seat in winners if seat in credited or scene.chairs[seat].person is None)


def headline(t: Language, scene: Scene) -> str:
    if scene.occasion.kind is Kind.TOURNAMENT:  # whose standings may not follow the score
        return f"**{t('This table has finished.')}**"
    if scene.view is None or (result := scene.view.result) is None:
        ended = scene.ending is Ending.ENDED
        why = t("The game was ended with no result.") if ended else t("The game was abandoned, with no result.")
        return f"**{why}**"
    names, shown = tuple(map(escaped, short_names(t, scene.chairs))), _shown_winners(scene)
    if len(result.winners) == len(names):
        return "### 🤝 " + t("A draw")
    winners = (names[seat] if seat in shown else t("{name}'s computer", name=names[seat]) for seat in result.winners)
    return "### 🏅 " + t.plural("{names} wins!", "{names} win!", len(result.winners), names=t.listing(winners))


def _manner(t: Language, scene: Scene, narrator: Narrator) -> str | None:
    view, result = narrator.view, narrator.view.result
    if result is None or _is_a_round(scene):
        return None
    if (caller := view.called_out) is not None:
        told = N_("{name} called out rightly.") if caller in result.winners else N_("{name} called out too soon.")
        return t(told, name=narrator.names[caller])
    if result.win in _SPECIAL_WINS:
        return f"🎉 **{t(_SPECIAL_WINS[result.win])}**"
    if view.settlement is None:
        return lines(t("Declarations decided the game."), *(f"📣 {told}" for told in narrator.declarations()))
    if deals := view.variant.length(view.rules):
        played = t.plural("{count} deal", "{count} deals", deals)
        why = (
            N_("After {deals}, the lowest total wins.")
            if view.variant.points_are_bad
            else N_("After {deals}, the highest total wins.")
        )
        return "-# " + t(why, deals=played)
    why = (
        N_("Somebody has reached {target}: the lowest total wins.")
        if view.variant.points_are_bad
        else N_("The game was to {target}.")
    )
    return "-# " + t(why, target=view.rules.target)


def _people(t: Language, scene: Scene) -> dict[int, str]:
    """Everybody who played, by id, under the name that the table shows."""
    seated = [chair.person for chair in scene.chairs]
    gone = [each for each in scene.results if all(person is None or person.id != each.user_id for person in seated)]
    ids = [*(person.id if person else None for person in seated), *(each.user_id for each in gone)]
    names = told_apart(t, [*(person.name if person else None for person in seated), *(each.name for each in gone)])
    return {user_id: escaped(name) for user_id, name in zip(ids, names, strict=True) if user_id}


def _standing(t: Language, scene: Scene, player: Participant, name: str) -> str | None:
    """Why somebody's result is not their side's."""
    if _is_a_round(scene):
        return None
    if player.forfeited and player.won is False:
        person = scene.chairs[player.seat].person
        if person and person.id == player.user_id:
            return t("{name} forfeits by being away at the finish: it counts as a loss.", name=name)
        return t("{name} forfeits by not staying to the end: it counts as a loss.", name=name)
    if player.won is None and scene.view and scene.view.result:
        told = N_("{name} played {played} of the seat's {due} cards, and gets no result.")
        return t(told, name=name, played=player.cards_played, due=player.cards_due)
    return None


def _is_a_round(scene: Scene) -> bool:
    """An evening's games count only in its standings, where the higher score may not be the winner."""
    return scene.occasion.kind is Kind.TOURNAMENT and bool(scene.setup.rules.deals)


def _why_unranked(t: Language, scene: Scene, names: dict[int, str]) -> str:
    assert scene.view is not None
    idle = next((each for each in scene.results if not each.cards_played), None)
    if any(all(each.seat not in side for each in scene.results) for side in scene.view.sides):
        return t("Unranked: a side had only computers.")
    if idle:
        return t("Unranked: {name} never played a card.", name=names[idle.user_id])
    return t("Unranked: the computer played in a person's place.")


def _pays_nothing(scene: Scene) -> bool:
    result = scene.view.result if scene.view else None
    return result is not None and not result.pays and scene.occasion.kind is Kind.FRIENDLY


def _won_with_help(scene: Scene) -> bool:
    is_for_a_bottle = scene.occasion.kind is Kind.SOLO and not scene.setup.rules.deals
    return is_for_a_bottle and scene.assisted and any(each.won for each in scene.results)


def _seal(t: Language, scene: Scene) -> str:
    if until := scene.occasion.sealed_until:
        return t("Others have yet to play these cards. The record and the review open {when}.", when=timestamp(until))
    return t("Others have yet to play these cards. The record and the review wait for them.")


def _payment(t: Language, payout: Payout, name: str | None, *, ranked: bool) -> str:
    name, won = f"**{name or escaped(payout.name)}**", bottles(t, payout.bottles)
    if ranked:
        return "🍷 " + t("{name}: +{bottles}, {total} this season", name=name, bottles=won, total=payout.total)
    return lines(f"🍷 {name}: +{won}", *small(t("That makes {total} against computers.", total=payout.casual_total)))


def _rating(t: Language, payout: Payout, name: str | None) -> str | None:
    if payout.rating is None or payout.rating_change is None:
        return None
    told, change = N_("{name}: rating {rating} ({change})"), f"{payout.rating_change:+}"
    return t(told, name=name or escaped(payout.name), rating=payout.rating, change=change)
