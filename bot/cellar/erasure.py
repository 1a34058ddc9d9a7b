"""A person's id and name leave the cellar. Their seats stay, under nobody's name, so that other results are whole."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from data.cellar import deletion, members
from data.cellar.deletion import LoggedReason
from data.database import Database

REASONS_A_STEP = 200
BLANK = "…"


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
    """A name between other words. An underscore beside it is only markup.

    One or two letters are often a word too, so those must be written as a name is: after an @, or with the name's own
    capitals. A single capital that opens a sentence, as in "A game at the bar", is taken for a word.
    """
    exact, start, end = re.escape(name), r"(?<![^\W_])", r"(?![^\W_])"
    if len(name) > 2:
        return f"{start}(?i:{exact}){end}"
    if name.islower():
        return f"(?<=@)(?i:{exact}){end}"
    opening = rf"(?!(?:^|(?<=[.!?] )){exact} \w)" if len(name) == 1 else ""
    return f"(?:(?<=@)(?i:{exact})|{start}{opening}{exact}){end}"
