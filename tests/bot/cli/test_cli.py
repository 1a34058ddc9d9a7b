import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import filelock
import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.engine import Game, Record, Rules, Seating, Shuffle, parse_move
from tests.harness.games import RECORDS, example, random_game, replayed

GAME = example("classic-ordinary-game")
RELEASED = Path(__file__).parents[2] / "fixtures" / "version-3.db"
UNFINISHED = example("classic-unfinished")
SHUFFLE = Shuffle("5e" * 32, ("salute", "più"))


@pytest.fixture
def tressette(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    return lambda *arguments, **options: CliRunner().invoke(app, list(map(str, arguments)), **options)


def refusal(result):
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    [line] = result.stderr.splitlines()
    return line


def test_the_version_is_shown(tressette):
    assert re.fullmatch(r"tressette \d+\.\d+\.\d+\n", tressette("--version").stdout)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("indent", [None, 2])
def test_replay_gives_the_result_however_the_file_was_saved(tressette, encoding, indent):
    Path("game.json").write_text("\n" + json.dumps(GAME, indent=indent) + "\n\n", encoding, newline="\r\n")
    assert json.loads(tressette("replay", "game.json", "--json").stdout) == GAME["expect"]


def test_one_record_a_line_gives_one_result_a_line_until_a_bad_one(tressette):
    lines = "\n".join(map(json.dumps, [GAME, UNFINISHED, example("classic-refuse-not-following-suit")]))
    result = tressette("replay", "-", "--json", input=lines)
    assert list(map(json.loads, result.stdout.splitlines())) == [GAME["expect"], UNFINISHED["expect"]]
    assert refusal(result) == "deal 1, move 11: seat 0 must follow bastoni (the record on line 3)"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file holds no record"),
        ("[]", "a record must be a JSON object"),
        ('{\n"format": 1,\n"game" "due"}', "line 3, column 8: not JSON"),
        ('{"format": 1,', "line 1, column 14: not JSON"),
        ("[" * 100_000, "line 1: the JSON is nested too deeply"),
        ('{"a": "' + "x" * 2_000_000, "line 1: a record may have at most"),
        (b"\xff\xd8\xff\xe0 a photograph", "line 1, column 1: not JSON"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_file_that_is_no_record_gets_one_line(tressette, text, message):
    assert refusal(tressette("replay", "-", input=text)).startswith(message)


def test_a_missing_file_gets_one_line(tressette):
    assert refusal(tressette("replay", "nothing.json")) == "nothing.json: No such file or directory"


def test_replay_prints_a_game_for_a_person_with_names_as_plain_text(tressette):
    fields = example("classic-cappottone") | {"names": ["[red]Anna", "B\x1b[2Jruno", ":wine_glass:", "Dino"]}
    printed = tressette("replay", "-", input=json.dumps(fields)).stdout
    assert printed.count(" leads ") == 10
    assert "with a cappottone: 6 bottles each" in printed
    assert all(name in printed for name in ("[red]Anna", ":wine_glass:"))
    assert "\x1b" not in printed


@pytest.mark.parametrize("path", sorted(RECORDS.glob("family-*.json")), ids=lambda path: path.stem)
def test_every_game_of_the_family_prints(tressette, path):
    assert "Won by seat" in tressette("replay", path).stdout


def test_a_commitment_is_checked_against_the_records_secret(tressette):
    game = Game.new().deal(SHUFFLE.deal(1))
    record = Record(game, SHUFFLE, Seating.from_draw(SHUFFLE.draw(4), keep_places=False).places).dumps()
    no_draw = Record(game, SHUFFLE).dumps()
    assert "draw: missing" in refusal(tressette("replay", "-", "--commitment", SHUFFLE.commitment, input=no_draw))
    checked = tressette("replay", "-", "--commitment", SHUFFLE.commitment.upper(), input=record)
    assert "matches the one given" in checked.stdout
    assert "not the one given" in refusal(tressette("replay", "-", "--commitment", "ab" * 32, input=record))
    assert "shuffle: missing" in refusal(tressette("replay", "-", "--commitment", "ab", input=json.dumps(GAME)))
    assert "does not follow" in refusal(tressette("replay", "-", input=record.replace("salute", "cin cin")))


def test_the_method_in_the_docs_gives_the_same_shuffle():
    page = (Path(__file__).parents[3] / "docs" / "shuffle.md").read_text(encoding="utf-8")
    [code] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    names = {}
    exec(code, names)
    assert len([line for line in code.splitlines() if line]) <= 10
    assert names["commitment"](SHUFFLE.secret) == SHUFFLE.commitment
    assert names["pack"](SHUFFLE.secret, SHUFFLE.cuts, "deal 2") == list(map(str, SHUFFLE.deal(2)))
    assert names["pack"](SHUFFLE.secret, SHUFFLE.cuts, "draw 1")[:4] == [str(cards[0]) for cards in SHUFFLE.draw(4)]


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_advice_depends_only_on_the_seed_and_on_what_the_seat_may_know(tressette, level):
    pack = SHUFFLE.deal(1)
    swapped = (*pack[:5], *pack[10:15], *pack[5:10], *pack[15:])
    games = [Game.new().deal(each) for each in (pack, swapped)]
    records = "\n".join(Record(game).dumps() for game in games)
    first, second = tressette("advise", "-", "--level", level, "--seed", 7, input=records).stdout.splitlines()
    assert first == second
    assert parse_move(first) in games[0].legal_moves()


def test_advice_is_printed_as_soon_as_its_record_is_read():
    command = [sys.executable, "-m", "bot", "advise", "-", "--level", "medium"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for _ in range(2):
            print(json.dumps(UNFINISHED), file=process.stdin, flush=True)
            assert parse_move(process.stdout.readline()) in replayed("classic-unfinished").legal_moves()
    assert process.returncode == 0


def test_there_is_no_advice_for_a_finished_game_and_no_review_of_a_deal_in_play_or_an_empty_seat(tressette):
    assert "the game is over" in refusal(tressette("advise", "-", input=json.dumps(GAME)))
    assert "nothing to review" in refusal(
        tressette("review", "-", input=Record(Game.new().deal(SHUFFLE.deal(1))).dumps())
    )
    assert "seats 0 to 1" in refusal(tressette("review", RECORDS / "family-due.json", "--seat", 2))


def test_a_review_numbers_each_mistake_on_its_chart_and_gives_the_position(tressette):
    game = random_game(0, "perdere", 5, Rules(deals=1))
    told = tressette("review", "-", input=Record(game).dumps()).stdout
    mistakes = re.findall(r"^    (\d)\. Trick \d: \w+, but \w+ was better by", told, re.MULTILINE)
    rows = re.findall(r"^ +\d+\.\d(.*)", told, re.MULTILINE)
    assert sorted(re.findall(r"\d", "".join(rows))) == sorted(mistakes) != []
    assert told.count("Hand:") == len(mistakes)
    assert "fewer is better" in told


def test_run_without_a_token_says_so(tressette):
    assert refusal(tressette("run")).startswith("DISCORD_TOKEN is not set")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (".env.txt", "DISCORD_TOKEN={}", "the token is in .env.txt, but the bot reads only .env; rename it"),
        (".env.example", "DISCORD_TOKEN={}", "the token is in .env.example, but the bot reads only .env; copy it"),
        (".env", '"DISCORD_TOKEN={}" \r\n', ".env: the whole line for DISCORD_TOKEN is in quotes"),
        (".env", "BOT_TOKEN={}", ".env has a token under the name BOT_TOKEN"),
    ],
)
def test_run_names_the_place_where_the_token_was_put_by_mistake(tressette, name, text, message):
    Path(name).write_text(text.format("hush-hush-hush.hush.hush-hush-hush"))
    line = refusal(tressette("run"))
    assert line.startswith(message)
    assert "hush" not in line.lower()


def test_a_backup_finds_the_database_in_a_services_file_of_settings(tressette, monkeypatch):
    monkeypatch.delenv("TRESSETTE_DATABASE", raising=False)
    shutil.copy(RELEASED, "service.db")
    Path(".env").write_text("TRESSETTE_DATABASE=another.db")
    Path("service.env").write_text("TRESSETTE_DATABASE=service.db")
    assert tressette("backup", "--env-file", "service.env", "copy.db").stdout == "Copied service.db to copy.db\n"
    assert "no file at servise.env" in refusal(tressette("backup", "--env-file", "servise.env", "second.db"))


def test_recount_mends_the_totals_but_not_beside_a_bot_or_without_a_database(tressette, monkeypatch):
    def run(sql):
        with closing(sqlite3.connect("old.db")) as connection, connection:
            return sorted(connection.execute(sql))

    monkeypatch.setenv("TRESSETTE_DATABASE", "old.db")
    monkeypatch.setattr("logging.root.handlers", [])  # the command sets up its own
    assert "there is no database" in refusal(tressette("recount"))
    shutil.copy(RELEASED, "old.db")
    with filelock.FileLock("old.db.lock"):
        assert "another tressette process" in refusal(tressette("recount"))
    totals = "SELECT member, period, kind, bottles FROM tallies WHERE bottles"
    right, [(games,)] = run(totals), run("SELECT count(*) FROM games")
    run("UPDATE tallies SET bottles = bottles + 100")
    assert run(totals) != right
    assert tressette("recount").stdout == f"Games counted again in old.db: {games}\n"
    assert run(totals) == right != []


def test_run_with_an_unwritable_database_says_so(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / ".env").write_text(
        "DISCORD_TOKEN=x\nTRESSETTE_DATABASE=file/tressette.db\n"
        "TRESSETTE_DISCORD_API=http://127.0.0.1:1\nTRESSETTE_DISCORD_GATEWAY=ws://127.0.0.1:1"
    )
    result = subprocess.run([sys.executable, "-m", "bot", "run"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert re.fullmatch(r"cannot use the database file.tressette.db: .+\n", result.stderr)
