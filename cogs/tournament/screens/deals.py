"""One duplicate deal, compared across the tables."""

from __future__ import annotations

from bot.engine import Game, in_hand_order
from bot.text.translations import Language
from bot.tournament.standings import par
from bot.tournament.state import Round, Tournament
from cogs.tournament.screens.parts import Names, points, round_name, within
from cogs.ui.blocks import BAIZE, Option, Screen, Select, custom_id, lines, rows
from cogs.ui.paging import pager
from cogs.ui.text import Faces, short_cards

_SIDES = "🔵🟠🟢🟣🟡"


def deals_screen(t: Language, faces: Faces, tournament: Tournament, played: Round, deal: int, user_id: int) -> Screen:
    """`played` must have been revealed. The deal is counted from 0."""
    setup, names, me = tournament.terms.setup, Names(t, tournament), tournament.index_of(user_id)
    count = max((len(game.deals) for match in played.matches for game in match.games), default=1)
    deal, shuffle = min(deal, count - 1), tournament.shuffle(played.number)
    game = Game.new(setup.game, setup.seats, tournament.first_dealer(played.number) % setup.seats, setup.rules)
    hands = game.as_dealt([shuffle.deal(number + 1) for number in range(deal + 1)]).dealt
    told = []
    for side, seats in enumerate(setup.variant.sides(setup.seats)):
        average = par(played, deal, side)
        scores = [
            (game.deals[deal][side], match)
            for match in played.matches
            for game in match.games
            if game.winners and deal < len(game.deals)
        ]
        scores.sort(key=lambda each: each[0], reverse=not setup.variant.points_are_bad)
        results = (
            f"**{score}** ({points(t, tournament, score - average)}) {names.sides(match)[side]}"
            + (" 👈" if me is not None and me in (match.seats[seat] for seat in seats) else "")
            for score, match in scores
        )
        cards = (short_cards(t, faces, in_hand_order(hands[seat])) for seat in seats)
        told.append(
            lines(
                f"{_SIDES[side]} {t('Average: {points}', points=t.decimal(float(average)))}",
                *cards,
                within(t, results, 1500 * len(seats) // setup.seats),
            )
        )
    options = tuple(
        Option(round_name(t, tournament, each.number), str(each.number), chosen=each is played)
        for each in tournament.rounds
        if each.is_revealed
    )
    return Screen.of(
        lines(
            f"### {round_name(t, tournament, played.number)} · {t('Deal {number}', number=deal + 1)}",
            "-# " + t("The cards as dealt, what each table made with them, and how far that is from the average."),
        ),
        *told,
        *rows(pager(t, deal, count, lambda each: custom_id("tdeals", tournament.id, each, played.number))),
        Select(custom_id("tdeals", tournament.id, 0), t("Another round"), options) if len(options) > 1 else None,
        "-# " + t("This round's secret: `{secret}`", secret=shuffle.secret),
        colour=BAIZE,
    )
