"""The last message of a tournament's table. Who won is read from the tournament, so it agrees with the standings."""

from __future__ import annotations

from dataclasses import replace

from bot.text.translations import Language
from bot.tournament.standings import table_scores
from bot.tournament.state import Match, Played, Tournament
from bot.tournament.terms import Format
from cogs.tournament.screens.parts import Names, points
from cogs.tournament.screens.signup import why_stopped
from cogs.ui.blocks import Art, Button, Row, Screen, custom_id, lines
from cogs.ui.fitting import packed_rows, small


def result_screen(t: Language, tournament: Tournament, table_id: str, usual: Screen, *, is_plain_win: bool) -> Screen:
    """The usual closing screen under another headline. `is_plain_win` says that its picture shows no absentee."""
    match = next(each for each in tournament.matches if table_id in tournament.table_ids(each))
    number = tournament.table_ids(match).index(table_id)
    game = match.games[number] if number < len(match.games) and match.games[number].winners else None
    is_revealed = tournament.rounds[match.round - 1].is_revealed
    if game is None:
        verdict = _unplayed(t, tournament, match)
    elif tournament.is_secret(match.round):
        verdict = f"**{t('This table has finished.')}**"
    elif tournament.terms.is_evening:
        verdict = _of_a_round(t, tournament, match, game)
    else:
        verdict = _of_a_match(t, tournament, match, number)
    if not (game and is_plain_win and not tournament.terms.duplicate and not _absent(match, game)):
        usual = usual.without(Art)
    buttons = (
        Button(t("Standings"), custom_id("tall", tournament.id)),
        Button(t("Compare deals"), custom_id("tdeals", tournament.id, 0, match.round, True)) if is_revealed else None,
    )
    has_next = tournament.is_open and match.round < tournament.round_count and tournament.terms.is_evening
    what_next = small(t("You will be mentioned at your next table.") if has_next else None)
    its_own = (button for block in usual.blocks if isinstance(block, Row) for button in block.buttons)
    rest = usual.without(Row).blocks[1:]
    return replace(usual, blocks=(lines(verdict, *what_next), *rest, *packed_rows([*its_own, *buttons])))


def _unplayed(t: Language, tournament: Tournament, match: Match) -> str:
    if match.winner is not None:
        why = t("It is a walkover, so the score does not count.")
        return lines(_goes_on(t, tournament, match, match.winner), *small(why))
    if match.is_walkover or tournament.is_open:
        return f"**{t('The game was ended with no result.')}**"
    return why_stopped(t, tournament)


def _of_a_round(t: Language, tournament: Tournament, match: Match, game: Played) -> str:
    names, absent = Names(t, tournament), _absent(match, game)
    scores = table_scores(tournament, tournament.rounds[match.round - 1], game)
    winners = [names.seat(match, seat) for seat, (_, won) in enumerate(scores) if won and seat not in absent]
    notes = [
        t("{name} missed most of the round, and gets its worst score.", name=names.seat(match, each)) for each in absent
    ]
    if tournament.terms.duplicate:
        sides = zip(names.sides(match), tournament.terms.setup.variant.sides(len(match.seats)), strict=True)
        against = (f"{name}: **{points(t, tournament, scores[seats[0]][0])}**" for name, seats in sides)
        notes = [t("Against those who held the same cards:"), *against, *notes]
    if not winners:
        headline = t("Nobody at this table wins the round.")
    elif len(winners) == len(match.seats):
        headline = "🤝 " + t("A draw, which counts as a round won for everybody.")
    else:
        headline = "🏅 " + t.plural("{names} wins!", "{names} win!", len(winners), names=t.listing(winners))
    return lines(f"### {headline}", *small(*notes))


def _of_a_match(t: Language, tournament: Tournament, match: Match, number: int) -> str:
    game, names = match.games[number], Names(t, tournament)
    winner, came = game.winners[0], {tournament.terms.side_of(seat) for seat in game.attended}
    note = small(
        t("The other side missed most of the game, so the score does not decide it.") if len(came) == 1 else None
    )
    if match.winner == winner and number == len(match.games) - 1:
        return lines(_goes_on(t, tournament, match, winner), *note)
    return lines(
        "### 🏅 " + t("Game {number} goes to {name}.", number=number + 1, name=names.sides(match)[winner]), *note
    )


def _goes_on(t: Language, tournament: Tournament, match: Match, winner: int) -> str:
    name, count = Names(t, tournament).sides(match)[winner], len(match.seats) // 2
    if tournament.terms.format is Format.CUP and match.round < tournament.round_count:
        return "### 🏅 " + t.plural("{names} goes through!", "{names} go through!", count, names=name)
    return "### 🏅 " + t.plural("{names} wins!", "{names} win!", count, names=name)


def _absent(match: Match, game: Played) -> list[int]:
    return [seat for seat, each in enumerate(match.seats) if each is not None and seat not in game.attended]
