import asyncio
import logging
import os
import random
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
import pytest
import pytest_asyncio

from bot.computer import Computer, Level, ReviewUnavailable, choose, review_deal, service
from bot.engine import PACK, CallOut, Game, Rules

pytestmark = pytest.mark.asyncio(loop_scope="module")

GAMES = [Game.new(dealer=3).deal(tuple(random.Random(seed).sample(PACK, 40))) for seed in range(8)]
VIEWS = [game.view(0) for game in GAMES]
CALLED = replace(GAMES[0], rules=Rules(call_out=True)).apply(GAMES[0].legal_moves()[0])
while CallOut() not in CALLED.legal_moves():
    CALLED = CALLED.apply(CALLED.legal_moves()[0])
CALLED = CALLED.apply(CallOut())


def workers(parent=None):
    children = psutil.Process(parent).children()
    return {child for child in children if child.status() != "zombie" and "spawn_main" in " ".join(child.cmdline())}


def started():
    before, computer = workers(), Computer()
    computer.start()
    return computer, (workers() - before).pop()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running():
    computer, process = started()
    assert await computer.ready()
    yield computer, process
    await computer.close()
    assert not process.is_running()


async def test_the_worker_plays_the_same_move_as_the_expert_in_this_process(running):
    moves = [await running[0].move(view, Level.EXPERT, 7) for view in VIEWS]
    assert moves == [choose(view, Level.EXPERT, 7) for view in VIEWS]
    assert moves != [choose(view, Level.MEDIUM, 7) for view in VIEWS]


async def test_the_worker_plays_the_other_games(running, caplog):
    view = Game.new("due", 2, dealer=1).deal(PACK).view(0)
    assert await running[0].move(view, Level.EXPERT, 0) in view.legal_moves
    assert not caplog.records


async def test_the_worker_reviews_as_this_process_does_and_moves_go_first(running):
    progress = []
    review = asyncio.create_task(running[0].review(CALLED, 1, progress.append))
    await asyncio.gather(*(running[0].move(view, Level.EXPERT, 0) for view in VIEWS))
    assert not review.done()
    assert await review == review_deal(CALLED, 1)
    assert progress[-1] == 1


async def test_a_flood_thins_the_search_down_to_the_network_and_never_to_medium(running, caplog):
    moves = await asyncio.gather(*(running[0].move(VIEWS[0], Level.EXPERT, seed) for seed in range(200)))
    assert set(moves) <= set(VIEWS[0].legal_moves)
    assert running[0].effort < 0.5
    assert not caplog.records


async def test_a_steady_move_is_the_same_in_a_flood(running):
    flood = [running[0].move(VIEWS[0], Level.EXPERT, seed) for seed in range(50)]
    steady = [running[0].move(view, Level.EXPERT, 7, steady=True) for view in VIEWS]
    assert (await asyncio.gather(*flood, *steady))[50:] == [choose(view, Level.EXPERT, 7) for view in VIEWS]


@pytest.mark.usefixtures("running")
async def test_a_steady_move_waits_for_a_worker_that_is_compiling_or_has_died(caplog):
    computer, process = started()
    move = asyncio.create_task(computer.move(VIEWS[0], Level.EXPERT, 7, steady=True))
    await asyncio.sleep(0)
    process.kill()
    assert await move == choose(VIEWS[0], Level.EXPERT, 7)
    assert "Medium" not in caplog.text
    await computer.close()


async def test_reviews_that_wait_for_the_compiler_leave_the_loops_threads_free():
    computer, process = started()
    process.suspend()
    reviews = [asyncio.create_task(computer.review(CALLED, 1)) for _ in range(40)]
    await asyncio.sleep(0)
    assert await asyncio.wait_for(asyncio.to_thread(str, "answered"), 5) == "answered"
    await computer.close()
    assert all(isinstance(end, ReviewUnavailable) for end in await asyncio.gather(*reviews, return_exceptions=True))


async def test_a_fault_in_a_player_still_gives_a_move_and_logs_no_card(running, caplog):
    broken = replace(VIEWS[0], hand=tuple(map(str, VIEWS[0].hand)))
    assert await running[0].move(broken, Level.EXPERT, 0) in broken.legal_moves
    assert "Error in" in caplog.text
    assert not any(f"'{card}'" in caplog.text for card in broken.hand)
    assert running[1].is_running()


async def test_the_worker_ignores_ctrl_c(running, caplog):
    running[1].send_signal(signal.SIGINT)
    assert await running[0].move(VIEWS[0], Level.EXPERT, 0) == choose(VIEWS[0], Level.EXPERT, 0)
    assert not caplog.records


async def test_medium_plays_while_the_worker_compiles(caplog):
    computer, _ = started()
    assert await computer.move(VIEWS[0], Level.EXPERT, 0) == choose(VIEWS[0], Level.MEDIUM, 0)
    assert "still compiling" in caplog.text
    await computer.close()


@pytest.mark.usefixtures("running")  # so that the cache is warm
async def test_a_hung_worker_is_replaced(caplog, monkeypatch):
    computer, process = started()
    assert await computer.ready()
    process.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(service, "MOVE_PATIENCE", 0.1)
        assert await computer.move(VIEWS[0], Level.EXPERT, 0) == choose(VIEWS[0], Level.MEDIUM, 0)
    assert not process.is_running()
    assert await computer.ready()
    assert await computer.move(VIEWS[0], Level.EXPERT, 0) == choose(VIEWS[0], Level.EXPERT, 0)
    assert "started again" in caplog.text
    await computer.close()


async def test_a_worker_that_keeps_dying_is_left_dead_for_a_while(caplog):
    others, computer = workers(), Computer()
    computer.start()
    for _ in range(service.MOST_STARTS):
        waiting = asyncio.create_task(computer.ready())
        await asyncio.sleep(0)
        (workers() - others).pop().kill()
        assert not await waiting
    assert await computer.move(VIEWS[0], Level.EXPERT, 0) in VIEWS[0].legal_moves
    assert "keeps dying" in caplog.text
    assert workers() == others
    with pytest.raises(ReviewUnavailable):
        await computer.review(CALLED, 1)


async def test_with_search_off_there_is_no_worker_and_nothing_to_log(caplog):
    caplog.set_level(logging.WARNING)
    others, computer = workers(), Computer(search=False)
    computer.start()
    assert not await computer.ready()
    assert await computer.move(VIEWS[0], Level.EXPERT, 0) == choose(VIEWS[0], Level.MEDIUM, 0)
    assert (workers(), caplog.records) == (others, [])


async def test_the_worker_dies_with_a_parent_that_is_killed():
    script = "from bot.computer import Computer; c = Computer(); c.start(); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", script, **pipes)
    await parent.stdout.readline()
    assert len(workers(parent.pid)) == 1
    parent.kill()
    # The worker inherited the pipe, which therefore ends only when it has gone too.
    assert await asyncio.wait_for(parent.stdout.read(), 30) == b""


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache with XDG_CACHE_HOME")
@pytest.mark.parametrize("is_writable", [True, False])
async def test_compiled_code_is_never_written_beside_the_source(tmp_path, is_writable):
    (source := tmp_path / "source").mkdir()
    (source / "job.py").write_text(
        "from bot.computer.jit import kernel\none = kernel(lambda: 1)\nassert one() == 1\nprint(one.stats.cache_path)"
    )
    if not is_writable:
        (tmp_path / "cache").write_text("not a folder")
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache"), "TMPDIR": str(tmp_path)}
    output = await asyncio.to_thread(subprocess.check_output, [sys.executable, source / "job.py"], env=env, text=True)
    folder = Path(output.strip()).relative_to(tmp_path).parts[0]
    assert folder == "cache" if is_writable else folder.startswith("tressette-kernels-")
    assert any(tmp_path.rglob("*.nbc")) == is_writable  # the temporary folder is removed at exit


async def test_a_change_to_the_engine_is_compiled_again(tmp_path):
    shutil.copytree(Path(service.__file__).parents[1], tmp_path / "bot", ignore=shutil.ignore_patterns("assets"))
    (tmp_path / "job.py").write_text(
        "from bot.computer.jit import kernel\nfrom bot.engine.cards import LAST_TRICK_THIRDS\n"
        "print(kernel(lambda: LAST_TRICK_THIRDS)())"
    )
    run = partial(subprocess.check_output, [sys.executable, tmp_path / "job.py"], text=True)
    env, cards = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}, tmp_path / "bot/engine/cards.py"
    before = await asyncio.to_thread(run, env=env)
    cards.write_text(cards.read_text().replace("LAST_TRICK_THIRDS = 3", "LAST_TRICK_THIRDS = 6"))
    assert (before, await asyncio.to_thread(run, env=env)) == ("3\n", "6\n")
