"""A refusal as one sentence that says what to do next."""

from collections.abc import Callable

from bot.refusal import Refusal
from bot.table.refusals import Reason, Refused
from bot.translations import N_, Language
from cogs.ui.text import timestamp

WORDING = {
    Reason.CLOSED: N_("That table is closed, so open another with `/tressette new`."),
    Reason.NOT_SEATED: N_("You are not seated at this table, but you can join when a seat is free."),
    Reason.NOT_STARTED: N_("The game has not started yet, so press Start in the lobby first."),
    Reason.STARTED: N_("The game has started, so press My hand on the table to play or to ask for a seat."),
    Reason.NOT_YOUR_TURN: N_("It is not your turn, so wait for your hand to light up."),
    Reason.STALE: N_("Play has moved on since that button, so here is your hand as it is now."),
    Reason.TOO_MANY_TABLES: N_("You are seated at {limit} tables, which is the limit, so finish or leave one first."),
    Reason.NOT_YOUR_REMATCH: N_("A rematch is for that game's players, so open a table with `/tressette new`."),
    Reason.FULL: N_("Every seat is taken, so open another table with `/tressette new`."),
    Reason.NO_SEAT_FOR_COMPUTER: N_("No seat is free for a computer, so press Start when you are ready."),
    Reason.CANNOT_SWITCH: N_("You cannot change sides just now, so stay where you are or leave."),
    Reason.ALREADY_CUT: N_("You have cut the pack already, so press Start when you are ready."),
    Reason.CUT_ENOUGH: N_("The pack has been cut enough, so press Start when you are ready."),
    Reason.BAD_CUT: N_("Cut with a word of 1 to {limit} visible characters."),
    Reason.SEATS_HELD: N_("Seats are being held for other players, so press Start again {time}."),
    Reason.INVITED_SELF: N_("You get a seat anyway, so invite only other people."),
    Reason.TOO_MANY_INVITED: N_("This table of `{game}` has room for {limit} besides you, so invite fewer people."),
    Reason.NOT_INVITED: N_("No seat is being held for you, so there is nothing to decline."),
    Reason.SEAT_NOT_OPEN: N_("That seat is not open to you, so open another table with `/tressette new`."),
    Reason.SEAT_ASKED_FOR: N_("Somebody has just asked for that seat, so wait for the table's answer."),
    Reason.CANNOT_HAND_OVER: N_("Only the others can hand over a seat, and only while they are waiting for it."),
    Reason.NOT_IDLE_YET: N_("That seat has not been idle for long, so ask again {time}."),
    Reason.QUESTION_SETTLED: N_("That question is settled, so there is nothing to answer."),
    Reason.CANNOT_END: N_("Only the players, or a moderator who is not playing, can end this game, so ask them."),
    Reason.MUST_FINISH: N_("A tournament's game is always played out, so play on or ask the organiser."),
    Reason.NO_HINTS: N_("Hints are only for an unranked game alone with computers, so this card is up to you."),
    Reason.NO_UNDO: N_("There is no move that you can take back here, so play on."),
    Reason.WRONG_PLAYER_COUNT: N_("`{game}` is for {counts} players, so leave out `players` or choose another `game`."),
    Reason.USELESS_OPTION: N_("`{option}` plays no part in `{game}`, so leave it out or choose another `game`."),
    Reason.USELESS_WITH_DEALS: N_("`{option}` plays no part when `deals` is set, so leave out one or the other."),
    Reason.PRESET_CLASH: N_("That preset sets `{option}` itself, so leave out one or the other."),
}


def in_words(t: Language, refusal: Refusal, on_calendar: Callable[[float], float]) -> str:
    if not isinstance(refusal, Refused):
        return refusal.sentence(t)
    values = dict(refusal.values)
    if isinstance(moment := values.get("time"), float):
        values["time"] = timestamp(on_calendar(moment))
    return t(WORDING[refusal.reason], **values)
