"""Games played with real cards."""

import json

import pytest

from bot.core.schedule import DAY
from bot.report.service import REPORTS_A_DAY
from tests.harness.club import buttons, said, text


async def report(club, by, **options):
    anna, bruno, carla, dino = club.four
    sides = {"winner": anna, "winner_2": bruno, "loser": carla, "loser_2": dino} | options
    return await club.room.slash(by, "report", **{key: value for key, value in sides.items() if value})


async def shelves(club):
    sql = """SELECT name, bottles FROM tallies JOIN members ON id = member
             WHERE NOT pairs AND period = 'all' AND kind = 'all'"""
    return dict(await club.database.read(sql))


def claim(club):
    return club.room.find("with real cards")


async def test_a_claim_counts_once_when_a_loser_confirms_it(club):
    room, (anna, bruno, carla, dino) = club.room, club.four
    await report(club, anna, win="stramazzo")
    assert room.pings() == [{carla.id, dino.id}]
    message, confirm = claim(club), buttons(claim(club))["Confirm"]["custom_id"]
    for other in (anna, bruno, club.members[4]):
        assert "losing side" in said(await room.press(other, "Confirm"))
    assert await shelves(club) == {}
    await club.restart()
    await room.press(carla, "Confirm")
    await club.restart()
    for loser in (carla, dino):
        assert "counts already" in said(await room.forge(loser, message, confirm))
    assert await shelves(club) == {"Anna": 3, "Bruno": 3}
    assert [each.id for each in room.messages()] == [message.id]
    assert "Anna +3 bottles, 3 this season" in text(claim(club))
    assert list(buttons(claim(club))) == ["Same players again"]


async def test_it_enters_history_statistics_partnerships_and_exports_but_no_rating(club):
    room, (anna, _, carla, _) = club.room, club.four
    assert "counts" in said(await report(club, carla))
    assert (await shelves(club), room.pings()) == ({"Anna": 1, "Bruno": 1}, [])
    stats = said(await room.slash(anna, "stats"))
    assert all(part in stats for part in ("With real cards** · 1", "Best partner** · Bruno", "not rated"))
    history = (await room.slash(anna, "history")).response
    assert all(part in text(history) for part in ("With real cards", "Anna & Bruno"))
    assert "Review" not in buttons(history)
    assert "no game to review" in said(await room.slash(anna, "review"))
    assert "only its result" in said(await room.slash(anna, "review", game=text(claim(club)).split()[-1]))
    assert await club.database.read("SELECT * FROM results WHERE mu IS NOT NULL") == []
    files = {
        each.name: each.content async for batch in club.app.cellar.export_server(club.guild.id, 10**6) for each in batch
    }
    [game] = json.loads(files["games.json"])
    assert (game["occasion"], game["record"], len(game["players"])) == ("real_cards", None, 4)
    own = [each.name async for batch in club.app.cellar.export_person(anna.id, 10**6) for each in batch]
    assert "your-reports.json" in own


async def test_a_manager_can_void_one_and_turn_reports_off(club):
    room, (anna, _, carla, _) = club.room, club.four
    await report(club, carla)
    await room.slash(club.owner, "tressette-admin void", game=text(claim(club)).split()[-1], reason="a joke")
    await room.press(club.owner, "Confirm")
    assert await shelves(club) == {}
    await report(club, anna)
    await room.slash(club.owner, "tressette-admin settings", reports=False)
    assert "only the games that are played here" in said(await room.press(carla, "Confirm"))
    assert "only the games that are played here" in said(await report(club, carla))
    assert await shelves(club) == {}


@pytest.mark.parametrize(
    ("who", "says"), [(2, "Carla has rejected"), (0, "Anna has taken this back"), (None, "within a day")]
)
async def test_one_that_is_rejected_or_lapses_says_so_and_never_counts(club, who, says):
    room, (anna, _, _, dino) = club.room, club.four
    await report(club, anna)
    confirm = buttons(claim(club))["Confirm"]["custom_id"]
    await (club.restart(down_for=DAY) if who is None else room.press(club.four[who], "Reject"))
    assert says in text(claim(club))
    assert not buttons(claim(club))
    assert "closed" in said(await room.forge(dino, claim(club), confirm))
    await club.wait(3 * DAY)
    assert (await shelves(club), await club.database.read("SELECT * FROM reports")) == ({}, [])
    assert says in text(claim(club))


async def test_the_same_players_next_game_is_entered_once(club):
    room, (anna, bruno, carla, dino) = club.room, club.four
    await report(club, carla)
    first = claim(club)
    for member in (anna, bruno):
        await room.press(member, "Same players again")
    await room.press(anna, "Carla & Dino")
    assert "entered already" in said(await room.press(bruno, "Carla & Dino"))
    assert "entered already" in said(await room.forge(dino, first, buttons(first)["Same players again"]["custom_id"]))
    assert await shelves(club) == dict.fromkeys(("Anna", "Bruno", "Carla", "Dino"), 1)
    question = (await room.press(dino, "Same players again")).response
    await dino.select(question, ["cappottone"], custom_id=f"reportwin:{text(claim(club)).split()[-1]}")
    await room.press(dino, "Carla & Dino")
    await room.press(bruno, "Confirm")
    assert await shelves(club) == {"Anna": 1, "Bruno": 1, "Carla": 7, "Dino": 7}


async def test_what_cannot_have_happened_is_refused_in_a_sentence(club):
    anna, _, carla, _ = club.four
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    alone = {"winner_2": None, "loser_2": None}
    for options, why in (
        ({"loser_2": anna}, "both sides"),
        ({"loser_2": carla}, "twice"),
        ({"winner_2": robot}, "is a bot"),
        ({"game": "due"}, "is for 2 players"),
        ({"game": "calabresella"}, "is for 3 players"),
        ({"game": "perdere", "win": "cappotto"}, "has no Cappotto"),
        ({"game": "marafone", "win": "cappotto"}, "has no Cappotto"),
        ({"win": "cappottone", **alone}, "`due` has no Cappottone"),
    ):
        assert why in said(await report(club, carla, **options))
    for loser in club.four[2:]:
        await club.room.deny("view_channel", member=loser)
    assert "No loser can use" in said(await report(club, anna))
    assert (club.room.messages(), await shelves(club)) == ([], {})


@pytest.mark.parametrize(
    ("game", "loser_2", "kind"), [(None, False, "due"), ("marafone", False, "marafone"), ("perdere", True, "perdere")]
)
async def test_players_who_are_not_in_the_server_are_left_out(club, game, loser_2, kind):
    _, _, carla, dino = club.four
    await report(club, carla, game=game, winner_2=None, loser_2=loser_2 and dino)
    assert await shelves(club) == {"Anna": 1}
    assert await club.database.read("SELECT kind FROM games") == [(kind,)]
    assert "🤖" not in said(await club.room.slash(carla, "history"))


async def test_a_person_has_twenty_reports_a_day(club):
    carla = club.members[2]
    for _ in range(REPORTS_A_DAY):
        await report(club, carla)
    assert "within a day" in said(await report(club, carla))
    await club.wait(DAY + 1)
    assert "counts" in said(await report(club, carla))


async def test_erasing_a_player_takes_their_open_reports_away(club):
    anna, bruno, carla, _ = club.four
    await report(club, carla)
    await report(club, anna)
    await club.room.slash(bruno, "privacy")
    await club.room.press(bruno, "Erase me")
    await club.room.press(bruno, next(iter(buttons(club.room.messages(bruno)[-1]))))
    assert await club.database.read("SELECT * FROM reports") == []
    assert len(club.room.messages()) == 1
    assert "no longer know" in said(await club.room.press(anna, "Same players again"))


async def test_the_menu_leads_to_a_form(club):
    room, (anna, bruno, carla, dino) = club.room, club.four
    await room.slash(carla, "help")
    await room.forge(carla, room.messages(carla)[-1], "menumore")
    assert "in pairs" in said(await room.fill_in(carla, "Report a game", winners=[anna], losers=[bruno, dino, carla]))
    await room.fill_in(carla, "Report a game", winners=[anna, bruno], losers=[carla, dino])
    assert await shelves(club) == {"Anna": 1, "Bruno": 1}
