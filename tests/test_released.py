"""What worked in the last release keeps working. The fixtures were written by that release, and are never edited."""

import json
import shutil
from pathlib import Path

import pytest

from bot.engine import Suit
from tests.harness import surface
from tests.harness.club import said, text

FIXTURES = Path(__file__).parent / "fixtures"
RELEASED = json.loads((FIXTURES / "surface.json").read_text())


def still_takes(old, new):
    """Whether a handler takes the parts that it took. Any part can be read as text, and `=` marks an optional one."""
    kept = zip(old, new, strict=False)
    is_as_wide = all(
        now.rstrip("=") in (was.rstrip("="), "str") and ("=" in now or "=" not in was) for was, now in kept
    )
    return is_as_wide and len(new) >= len(old) and all("=" in part for part in new[len(old) :])


def test_every_button_is_still_understood():
    now = surface.buttons()
    assert [action for action, parts in RELEASED["buttons"].items() if not still_takes(parts, now[action])] == []


@pytest.mark.parametrize("new", [["str"], ["int", "int="], ["str", "int"], ["str", "int=", "int"]])
def test_a_part_that_is_dropped_narrowed_or_newly_required_breaks_a_button(new):
    assert not still_takes(["str", "int="], new)


@pytest.mark.parametrize("kind", ["flags", "settings"])
def test_every_flag_and_setting_is_there(kind):
    assert set(RELEASED[kind]) - set(surface.surface()[kind]) == set()


async def test_every_slash_command_has_its_options_and_choices(club):
    commands = [each.to_dict(club.bot.tree) for each in club.bot.tree.get_commands()]
    assert set(RELEASED["commands"]) - set(surface.slash_options(commands)) == set()


async def test_a_game_begun_by_the_release_is_finished_on_its_old_buttons(club, tmp_path):
    room, (anna, bruno, carla) = club.room, club.members[:3]
    # The fixture was written in this same simulated server. Any private message stands in for an old hand.
    hands = {member.id: (member, (await room.slash(member, "rules")).response) for member in (anna, bruno, carla)}
    club.path = shutil.copy(FIXTURES / "version-3.db", tmp_path / "released.db")
    await club.restart()
    game_id = "725318187993"
    assert said(await room.forge(bruno, room.table, f"vote:{game_id}:1:0")) == "You have refused."
    while room.live:
        game, (member, hand) = room.game, hands[room.live.session.on_turn.id]
        moment = f"{len(game.deals)}:{len(game.deals[-1].tricks) + 1}"
        await room.forge(member, hand, f"play:{game_id}:{moment}:{str(game.legal_moves()[-1]).replace(' ', ':')}")
        assert room.live is None or room.game != game
    record = room.record()
    assert record.game.result
    assert max(record.game.score) >= 31 or record.game.result.win != "game"
    assert "win" in text(room.closing)
    assert {payout.name for payout in await club.app.cellar.payouts(game_id)} == {"Anna", "Bruno", "Carla", "Dino"}


async def test_a_database_of_version_16_keeps_its_marafone_reports_puzzles_and_series(club, tmp_path):
    room, (anna, bruno, _, dino) = club.room, club.four
    await club.wait(3600)
    club.path = shutil.copy(FIXTURES / "version-16.db", tmp_path / "released.db")
    await club.restart()
    assert (room.game.view(None).trumps, len(room.game.deals[-1].moves)) == (Suit.COPPE, 15)
    for member in (anna, bruno):
        await room.slash(member, "hand")
    await room.play(anna, bruno, moves=2)
    assert len(room.game.deals[-1].moves) > 16
    await room.forge(dino, room.table, "reportanswer:cd61d8f16adf:1")
    stats = said(await room.slash(anna, "stats"))
    assert all(part in stats for part in ("🍷3", "**With real cards** · 2", "**Cappotto** · 1", "rating 932"))
    assert club.app.preferences.of(anna.id).deck == "triestine"
    evening = await club.app.tournaments.next_evening(club.guild.id)
    assert (evening.starts_at, len(evening.entrants), bool(evening.weekly)) == (1_767_297_600, 1, True)
    assert (await club.app.servers.of(club.guild.id)).daily_post == 9
