"""A person's id and name leave the cellar. Their seats stay, under nobody's name, so that other results are whole."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from data.cellar import deletion, members
from data.cellar.deletion import LoggedReason
from data.database import Database

REASONS_A_STEP = 200
BLANK = "…"
SMALL_WORD = re.compile(
    "a|am|an|as|at|be|by|do|go|he|i|if|in|is|it|me|my|no|of|on|or|so|to|up|us|we"  # English
    "|ad|ai|al|ci|da|di|e|è|ed|fa|ha|ho|il|la|le|lo|ma|mi|ne|o|se|si|su|te|ti|tu|un|va"  # Italian
    "|će|ga|im|iz|ja|je|k|li|mu|na|ni|od|pa|po|s|sa|u|uz|za"  # Croatian
)


async def erase(database: Database, user_id: int, other_names: Collection[str]) -> None:
    """The names go last, so that an erasure which is cut short can still find them when it is asked for again."""
    memberships = await members.memberships(database.read, user_id)
    own = {each.member for each in memberships}
    by_id = _mentions(user_id, ())
    by_name = {each.cellar: _mentions(user_id, {each.name, *other_names}) for each in memberships}

    def cleaned(reason: LoggedReason) -> str:
        return "" if reason.member in own else by_name.get(reason.cellar, by_id).sub(BLANK, reason.text)

    last = 0
    while reasons := await deletion.reasons_after(database.read, last, REASONS_A_STEP):
        last = reasons[-1].action
        for reason in (each for each in reasons if cleaned(each) != each.text):
            async with database.writing() as run:
                # Read afresh, or two people erased at once would each put the other's name back.
                for fresh in await deletion.reasons_after(run, reason.action - 1, 1):
                    await deletion.set_reason(run, fresh.action, cleaned(fresh))
    for membership in memberships:
        async with database.writing() as run:
            await deletion.erase_member(run, membership)
    await database.empty_the_journal()


def _mentions(user_id: int, names: Iterable[str]) -> re.Pattern[str]:
    words = sorted(filter(None, (" ".join(name.split()) for name in names)), key=len, reverse=True)
    return re.compile("|".join([rf"<@!?{user_id}>", rf"(?<!\d){user_id}(?!\d)", *map(_as_a_name, words)]))


def _as_a_name(name: str) -> str:
    """A name between other words, in a script that parts them. An underscore beside it is only markup.

    One that is a small word too must be written as a name is: after an @, or with the name's own capitals. A single
    capital that opens a sentence, as in "A game at the bar", is taken for the word.
    """
    exact = re.escape(name)
    start = r"(?<![^\W_])" if _could_be_in_a_word(name[0]) else ""
    end = r"(?![^\W_])" if _could_be_in_a_word(name[-1]) else ""
    if not SMALL_WORD.fullmatch(name.lower()):
        return f"{start}(?i:{exact}){end}"
    if name.islower():
        return f"(?<=@)(?i:{exact}){end}"
    opening = rf"(?!(?:^|(?<=[.!?] )){exact} \w)" if len(name) == 1 else ""
    return f"(?:(?<=@)(?i:{exact})|{start}{opening}{exact}){end}"


def _could_be_in_a_word(character: str) -> bool:
    return character.isdigit() or character.lower() != character.upper()
