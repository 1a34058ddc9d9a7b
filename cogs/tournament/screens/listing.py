"""A server's tournaments, for somebody who has come from the menu."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.text.translations import Language
from bot.text.words import game_name
from bot.tournament import appointments, entry, rulings
from bot.tournament.state import Stage, Tournament
from bot.tournament.terms import DAY
from cogs.tournament.screens.parts import join_button, moment_words, round_name, table_button, title
from cogs.ui.blocks import Block, Button, Screen, custom_id, lines, rows
from cogs.ui.fitting import packed_rows
from cogs.ui.text import timestamp


def listing_screen(
    t: Language, tournaments: Sequence[Tournament], user_id: int, *, is_manager: bool, may_open: bool
) -> Screen:
    opening = (
        Button(t("Evening now"), custom_id("tnow"), ButtonStyle.success),
        Button(t("Plan an evening"), custom_id("tplan")),
    )
    about = t("An evening is three short rounds, with a new partner in each. Three people are enough.")
    return Screen.of(
        f"## 🏆 {t('Tournaments')}",
        *(block for each in tournaments for block in _entry(t, each, user_id, is_manager)),
        None if tournaments else t("There is none on just now."),
        lines(f"-# {about}", "-# " + t("For a cup or a league, use `/tressette tournament`.")) if may_open else None,
        *packed_rows(opening if may_open else ()),
        *rows([Button(t("Season's table"), custom_id("evenings", 0, "all", "season"))]),
    )


def _entry(t: Language, tournament: Tournament, user_id: int, is_manager: bool) -> Iterator[Block]:
    facts = [game_name(t, tournament.terms.setup.game), f"<#{tournament.channel_id}>"]
    facts += [t("every week")] if tournament.weekly else []
    yield lines(f"**{title(t, tournament)}** · {' · '.join(facts)}", *_state(t, tournament))
    is_in = tournament.index_of(user_id) in tournament.active
    yield from rows(
        [
            table_button(t, tournament) if is_in and tournament.rounds else None,
            join_button(t, tournament) if not is_in and entry.takes_entries(tournament) else None,
            Button(t("Standings"), custom_id("tall", tournament.id)) if tournament.rounds else None,
            Button(t("Manage"), custom_id("tmanage", tournament.id))
            if rulings.is_official(tournament, user_id, is_manager)
            else None,
        ]
    )


def _state(t: Language, tournament: Tournament) -> Iterator[str]:
    if tournament.rounds:
        yield round_name(t, tournament, len(tournament.rounds))
        return
    if tournament.starts_at:
        yield f"⏰ {moment_words(tournament.starts_at)}"
    if tournament.stage is Stage.PLANNED and tournament.starts_at:
        opens_at = tournament.starts_at - appointments.SIGN_UP_DAYS * DAY
        yield "-# " + t("The sign-up opens {when}.", when=timestamp(opens_at))
    else:
        yield "-# " + t("Joined: {count}", count=len(tournament.active))
