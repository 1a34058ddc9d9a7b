"""A share of the simulation's schedules. It takes over the clocks, so it runs in a process of its own."""

import re
import subprocess
import sys

from tests.harness.process import ROOT

FORGETS_OLD_HANDS = """
from tests.harness.simulation import clock
from cogs.delivery.live import LiveMessage
can_edit = LiveMessage._can_edit
LiveMessage._can_edit = lambda live, message: can_edit(live, message) and (live.is_stored or message is live.newest)
"""


def simulate(*arguments, prelude=""):
    program = [sys.executable, "-c", f"{prelude}\nimport tools.simulate", *arguments]
    return subprocess.run(program, cwd=ROOT, capture_output=True, text=True, timeout=600)


def test_once_taps_and_faults_stop_every_message_shows_its_present_screen():
    run = simulate("0", "40")
    assert run.returncode == 0, run.stdout + run.stderr
    assert all(stage in run.stdout for stage in ("in the lobby", "in the first deal", "after the game"))


def test_a_stale_hand_is_found_and_shrunk_and_its_seed_runs_it_again():
    options = ("--only", "ask for hand", "slow", "--account")
    found = simulate("1", "20", *options, prelude=FORGETS_OLD_HANDS)
    failure = re.match(r"seed (\d+), \w+: two live hands", found.stdout)
    assert (found.returncode, bool(failure)) == (1, True), found.stdout + found.stderr
    assert 2 <= len(re.findall(r"(?m)^  \w.*, then ", found.stdout)) <= 3
    assert simulate(failure[1], *options, prelude=FORGETS_OLD_HANDS).stdout == found.stdout
