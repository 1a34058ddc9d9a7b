"""The largest tournaments, with the worst names, fit Discord's limits in every language."""

from dataclasses import replace

import pytest

from bot.engine import PACK
from bot.pictures.canvas import MAX_BYTES
from bot.table import Person
from bot.text.translations import language
from bot.tournament import entry, rounds
from bot.tournament.entry import Field
from bot.tournament.news import between
from bot.tournament.state import Deed, Played, Ruling, Tournament
from bot.tournament.terms import MAX_PEOPLE, Terms
from cogs.tournament.screens import board, deals, entrants, fixtures, listing, notices, rulings, signup
from cogs.ui.blocks import Art, Row, Select

FACES = dict.fromkeys(PACK, "<:Knight_of_swords:1234567890123456789>")
PEOPLE = [Person(10**18 + number, f"*_{number}[א]||@everyone<@&1>" + "*" * 9) for number in range(MAX_PEOPLE)]


def stages(options):
    """The sign-up, the middle of the first round, and the end of the first and of the last that is played."""
    tournament = Tournament("t" * 12, 1, 10**18, "en", Terms.choose(options), PEOPLE[0], "ab" * 32, 0)
    for person in PEOPLE:
        tournament = entry.join(tournament, person)
        if tournament.terms.duplicate:
            tournament = entry.cut(tournament, person.id, "*" * 20)
    for person in PEOPLE[1:] if tournament.terms.may_choose_partners else ():
        tournament = entry.ask_partner(tournament, person, PEOPLE[0].id)
    ruling = Ruling(Deed.REPLACE, PEOPLE[0], 2e9, PEOPLE[1], PEOPLE[2])
    yield (tournament := replace(tournament, rulings=(ruling,) * 200))
    tournament = rounds.advance(entry.start(tournament, Field()), 0, 0)
    sides = len(tournament.terms.setup.variant.sides(tournament.terms.setup.seats))
    for number in range(min(tournament.round_count, 6)):
        for match in tournament.current:
            tournament = tournament.with_match(replace(match, thread_id=10**18))
        yield from [tournament] * (number == 0)
        for match in tournament.current:
            game = Played(((11,) + (10,) * (sides - 1),), (0,), tuple(range(len(match.seats))))
            tournament = rounds.enter(tournament, match, game, 0, 0)
        tournament = rounds.advance(rounds.reveal(tournament, number + 1), 0, 0)
    yield tournament
    if tournament.terms.format == "league":
        yield rounds.advance(tournament, 1e6, 0)  # a walkover in every match


def screens_of(t, tournament):
    user_id = PEOPLE[0].id
    yield board.board_screen(t, tournament, 2e9, 0, "x" * 100)
    yield rulings.log_screen(t, tournament)
    yield from (rulings.subject_screen(t, tournament, deed) for deed in (Deed.REMOVE, Deed.EXTEND))
    yield signup.partner_screen(t, tournament, user_id)
    if tournament.rounds:
        yield board.standings_screen(t, tournament, user_id, 1)
        yield entrants.table_notice(t, tournament, tournament.match(1, 1), 0, 2e9)
    yield listing.listing_screen(t, [tournament], user_id, is_manager=True, may_open=True)
    if tournament.teams:
        yield fixtures.fixtures_screen(t, tournament, user_id, 0)
        yield rulings.subject_screen(t, tournament, Deed.WALKOVER)
    if tournament.terms.duplicate and tournament.rounds:
        yield deals.deals_screen(t, FACES, tournament, tournament.rounds[0], 0, user_id)


def notices_of(t, before, after):
    for news in between(before, after):
        story = notices.Story(after, list(news.people), news.details, 0, 2e9)
        yield from filter(None, [notices.WORDINGS[news.topic](t, story)])


@pytest.mark.parametrize(
    ("code", "options"),
    [
        ("it", {"duplicate": True, "rounds": 1}),
        ("hr", {"duplicate": True, "rounds": 1, "game": "due"}),
        ("en", {"duplicate": True, "rounds": 1, "game": "perdere", "players": 5}),
        ("hr", {"format": "cup"}),
        ("it", {"format": "cup", "game": "due"}),
        ("it", {"format": "league"}),
    ],
)
def test_every_screen_fits(code, options):
    t, states = language(code), list(stages(options))
    for before, tournament in zip([states[0], *states], states, strict=False):
        for screen in (*screens_of(t, tournament), *notices_of(t, before, tournament)):
            text = "".join(block for block in screen.without(Art).blocks if isinstance(block, str))
            assert len(text) <= (2000 if screen.is_plain else 4000)
            assert "@everyone" not in text
            buttons = [button for block in screen.blocks if isinstance(block, Row) for button in block.buttons]
            menus = [block for block in screen.blocks if isinstance(block, Select)]
            names = [each.custom_id for each in (*buttons, *menus)]
            assert len(set(names)) == len(names)
            assert all(0 < len(menu.options) <= 25 for menu in menus)
            assert 1 + len(screen.blocks) + len(names) <= 40
            if art := screen.art:
                assert 0 < len(art.draw(*art.arguments).data) <= MAX_BYTES
