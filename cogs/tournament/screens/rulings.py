"""The organiser's panel: choose a ruling, choose whom it is about, and confirm it."""

from __future__ import annotations

from discord import ButtonStyle

from bot.table import Person
from bot.text.translations import N_, Language
from bot.tournament import rulings
from bot.tournament.state import Deed, Ruling, Stage, Tournament
from cogs.tournament.screens.parts import Names, motion_status, ruling_line, ruling_words, span, title, within
from cogs.tournament.screens.signup import selects
from cogs.ui.blocks import GREY, Block, Button, MemberSelect, Option, Screen, custom_id, lines, rows
from cogs.ui.confirming import confirmation
from cogs.ui.fitting import packed_rows, small
from cogs.ui.text import timestamp

_DEEDS = {
    Deed.REMOVE: N_("Remove somebody"),
    Deed.REPLACE: N_("Replace somebody"),
    Deed.WALKOVER: N_("Award a walkover"),
    Deed.EXTEND: N_("Give more time"),
    Deed.SKIP: N_("Skip this week"),
    Deed.MOVE: N_("Change the time"),
    Deed.STOP: N_("Stop the series"),
    Deed.CANCEL: N_("Cancel tournament"),
}
_CONSEQUENCES = {
    Deed.REMOVE: N_("They cannot join again. A computer takes any seat that they have."),
    Deed.REPLACE: N_("The substitute takes over their seat and their score."),
    Deed.WALKOVER: N_("A game that is being played there stops."),
    Deed.CANCEL: N_("Its tables close with no result, and nobody wins it."),
    Deed.SKIP: N_("The series goes on the week after."),
    Deed.STOP: N_("An evening that has begun is played out. A sign-up closes."),
}


def panel_screen(t: Language, tournament: Tournament) -> Screen:
    buttons = (
        Button(
            _name(t, tournament, deed),
            custom_id("tdeed", tournament.id, deed),
            ButtonStyle.danger if deed in (Deed.CANCEL, Deed.STOP) else ButtonStyle.secondary,
        )
        for deed in rulings.possible(tournament)
    )
    about = t("You are asked to confirm each ruling, and everybody can then see it.")
    when = tournament.starts_at if not tournament.rounds else None
    return Screen.of(
        lines(f"### ⚖️ {title(t, tournament)}", timestamp(when, "F") if when else None, f"-# {about}"),
        *packed_rows(buttons),
        colour=GREY,
    )


def subject_screen(t: Language, tournament: Tournament, deed: Deed) -> Screen:
    """Whom or what a ruling is about."""
    names = Names(t, tournament, plain=True)
    if deed in (Deed.REMOVE, Deed.REPLACE):
        people = [Option(names[each], str(tournament.entrants[each].person.id)) for each in tournament.active]
        return _step(t, tournament, deed, *selects(t("Who?"), people, "tperson", tournament.id, deed))
    if deed is Deed.WALKOVER:
        sides = [
            Option(names.sides(match)[side], f"{match.number * 2 + side}", description=names.match(match))
            for match in tournament.current
            for side in (0, 1)
        ]
        menus = selects(t("Who wins?"), sides, "twalkover", tournament.id, len(tournament.rounds))
        return _step(t, tournament, deed, *menus)
    if tournament.stage is Stage.SIGN_UP:
        return time_screen(t, tournament, 0, 0)
    matches = [Option(names.match(match), str(match.number)) for match in tournament.current if match.is_waiting]
    return _step(
        t, tournament, deed, *selects(t("Which match?"), matches, "tmatch", tournament.id, len(tournament.rounds))
    )


def substitute_screen(t: Language, tournament: Tournament, person: Person) -> Screen:
    menu = MemberSelect(custom_id("tsubstitute", tournament.id, person.id), t("Who comes in?"))
    return _step(t, tournament, Deed.REPLACE, t("Out: {name}.", name=Names(t, tournament).of(person)), menu)


def time_screen(t: Language, tournament: Tournament, round_number: int, number: int) -> Screen:
    """How much longer a match gets, or with round 0 the sign-up."""
    buttons = (
        Button(f"+ {span(t, seconds)}", custom_id("textend", tournament.id, round_number, number, seconds))
        for seconds in (rulings.EXTENSIONS if round_number else rulings.DELAYS)
    )
    return _step(t, tournament, Deed.EXTEND, *rows(buttons))


def question_screen(t: Language, tournament: Tournament, ruling: Ruling) -> Screen:
    notes = [t(_CONSEQUENCES[ruling.deed])] if ruling.deed in _CONSEQUENCES else []
    if ruling.substitute and tournament.terms.duplicate and tournament.rounds:
        notes.append(t("They play from the next round."))
    if is_a_motion := rulings.needs_consent(tournament, ruling):
        notes.append(t("You are in this tournament, so the other entrants decide, or a manager who is not."))
    elif ruling.can_change_results(has_begun=False):
        notes.append(t("After this you cannot play in it yourself."))
    question = t("Ask the others for this ruling?") if is_a_motion else t("Make this ruling?")
    return confirmation(
        t,
        lines(f"**{question}**", ruling_words(t, tournament, ruling), *small(*notes)),
        yes=custom_id("tconfirm", tournament.id, ruling.number),
        back=custom_id("tpanel", tournament.id),
    )


def done_screen(t: Language, tournament: Tournament, number: int, user_id: int) -> Screen:
    """What has come of the ruling with this number, for whoever has just confirmed it or voted."""
    motion = rulings.motion_of(tournament)
    if motion and motion.number == number:
        told = t("The others have been asked.") if motion.by.id == user_id else t("Your vote is counted.")
        return Screen.of(f"✅ {told}", motion_status(t, tournament), colour=GREY)
    made = next((each for each in tournament.rulings if each.number == number), None)
    return Screen.of(f"✅ {ruling_words(t, tournament, made)}" if made else t("The ruling is refused."), colour=GREY)


def vote_screen(t: Language, tournament: Tournament, motion: Ruling, *, decides: bool) -> Screen:
    yes, no = (custom_id("tanswer", tournament.id, motion.number, agree) for agree in (True, False))
    note = t("You are not playing, so your answer settles it, and if you agree you cannot join.") if decides else None
    text = lines(motion_status(t, tournament), *small(note))
    return confirmation(t, text, yes=Button(t("Agree"), yes), back=Button(t("Refuse"), no))


def log_screen(t: Language, tournament: Tournament) -> Screen:
    told = (f"{timestamp(each.at, 'f')} {ruling_line(t, tournament, each)}" for each in reversed(tournament.rulings))
    return Screen.of(f"### {t('Rulings')} · {title(t, tournament)}", within(t, told, 3700), colour=GREY)


def _name(t: Language, tournament: Tournament, deed: Deed) -> str:
    return t("Put off the start") if deed is Deed.EXTEND and tournament.stage is Stage.SIGN_UP else t(_DEEDS[deed])


def _step(t: Language, tournament: Tournament, deed: Deed, *blocks: Block) -> Screen:
    back = Button(t("Back"), custom_id("tpanel", tournament.id))
    return Screen.of(f"**{_name(t, tournament, deed)}**", *blocks, *rows([back]), colour=GREY)
