"""Short-lived messages: whatever mentions a player, questions for the table, and offers of a seat."""

from __future__ import annotations

from collections.abc import Sequence

from discord import ButtonStyle

from bot.table import Motion, Question, Scene
from bot.text.translations import N_, Language
from bot.text.words import game_name, told_apart
from cogs.table.screens.table import my_hand
from cogs.ui.blocks import GOLD, Button, Screen, custom_id, lines, rows
from cogs.ui.text import escaped, link_to, mentions, seat_labels, seat_names, timestamp

_MOTIONS = {
    Motion.END: N_("{name} asks to end the game with no result."),
    Motion.HAND_OVER: N_("{name} asks to let the computer play for {seat}."),
    Motion.TAKE_SEAT: N_("{name} asks to take the seat of {seat}."),
}


def invitation_screen(t: Language, scene: Scene) -> Screen:
    guests = [chair.person.id for chair in scene.chairs if chair.person and chair.held]
    if not guests:
        return Screen.notice("-# ✉️ " + t("This invitation has closed."))
    hosts = [f"**{escaped(chair.person.name)}**" for chair in scene.chairs if chair.person and not chair.held]
    name, game = t.listing(hosts), game_name(t, scene.setup.game)
    wording = (
        N_("{name} invites you to a game: {game}.") if len(hosts) == 1 else N_("{name} invite you to a game: {game}.")
    )
    invites = t(wording, name=name, game=game)
    until = timestamp(scene.held_until, "f" if scene.setup.clock.is_slow else "t")
    return Screen.notice(
        lines(f"✉️ {invites}", mentions(guests), "-# " + t("A seat is held for you until {when}.", when=until)),
        join(t, scene.id),
        Button(t("Decline"), custom_id("decline", scene.id)),
        mentions=guests,
    )


def start_screen(t: Language, scene: Scene, waited: Sequence[int]) -> Screen:
    return Screen.notice(f"{mentions(waited)} {t('Your game has started.')}", my_hand(t, scene), mentions=waited)


def turn_message_screen(t: Language, scene: Scene) -> Screen:
    """A DM, so it has no card in it and leads to the table."""
    where = f"<#{scene.place.channel_id}>"
    return Screen.notice(
        lines(
            t("It is your turn in {channel}.", channel=where),
            _slow_deadline(t, scene),
        ),
        Button.link(t("Go to the table"), link_to(scene.place)),
        Button(t("Stop DMs"), custom_id("noturnmessages")),
    )


def reminder_screen(t: Language, scene: Scene) -> Screen:
    assert scene.view is not None
    assert scene.view.turn is not None
    person = scene.chairs[scene.view.turn].person
    assert person is not None
    hand_over = Button(t("Let the computer play"), custom_id("handover", scene.id, scene.view.turn))
    return Screen.notice(
        lines(t("{mention}, it is your turn.", mention=mentions([person.id])), _slow_deadline(t, scene)),
        my_hand(t, scene),
        hand_over if scene.setup.clock.seconds is None and scene.people > 1 else None,
        mentions=[person.id],
    )


def question_screen(t: Language, scene: Scene, question: Question) -> Screen:
    people = [*(chair.person for chair in scene.chairs), question.by]
    names = tuple(map(escaped, told_apart(t, [person.name if person else None for person in people])))
    asker = next(place for place, person in enumerate(people) if person and person.id == question.by.id)
    seat = "" if question.seat is None else seat_names(t, scene.chairs)[question.seat]
    waiting = t("Waiting for {names}.", names=t.listing(names[place] for place in question.waiting_seats))
    when = timestamp(question.expires_at)
    unanswered = t("The question lapses {when}.", when=when)
    if question.motion is Motion.HAND_OVER:
        unanswered = t("Unless somebody refuses, it is agreed {when}.", when=when)
    return Screen.of(
        lines(
            t(_MOTIONS[question.motion], name=f"**{names[asker]}**", seat=seat),
            waiting if question.needs_everyone else t("Any one player can agree."),
            f"-# {unanswered}",
        ),
        *rows(
            [
                Button(t("Agree"), custom_id("vote", scene.id, question.number, True), ButtonStyle.success),
                Button(t("Refuse"), custom_id("vote", scene.id, question.number, False), ButtonStyle.danger),
            ]
        ),
        colour=GOLD,
    )


def seat_offers(t: Language, scene: Scene, seats: Sequence[int]) -> list[Button]:
    labels = seat_labels(t, scene.chairs)
    return [
        Button(t("Sit in for {name}", name=labels[seat]), custom_id("sit", scene.id, seat), ButtonStyle.primary)
        for seat in seats
    ]


def join(t: Language, game_id: str) -> Button:
    return Button(t("Join"), custom_id("join", game_id), ButtonStyle.primary)


def _slow_deadline(t: Language, scene: Scene) -> str | None:
    if not (scene.setup.clock.is_slow and scene.deadline):
        return None
    return "-# " + t("Move by {when}, or the computer moves for you.", when=timestamp(scene.deadline, "f"))
