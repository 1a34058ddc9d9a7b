import os
import re
import signal
import subprocess
import sys
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest


def heed_ctrl_c():
    """A test run that was started in the background passes on an order to ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_demo_is_served_on_loopback_and_leaves_nothing_behind(tmp_path):
    environment = os.environ | {
        "DISCORD_TOKEN": "",
        "TRESSETTE_SEARCH": "false",
        "TMPDIR": str(tmp_path),
        "BROWSER": "true",
    }
    command = [sys.executable, "-m", "bot", "demo"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, text=True, preexec_fn=heed_ctrl_c, **pipes) as demo:
        try:
            url = re.search(r"http\S+", demo.stdout.readline())[0]
            assert urlsplit(url).hostname in ("127.0.0.1", "localhost")
            with build_opener(ProxyHandler({})).open(url) as page:
                assert b"<html" in page.read()
            assert list(tmp_path.glob("*/demo.db"))
        finally:
            demo.send_signal(signal.SIGINT)
        assert demo.communicate()[1] == ""
    assert demo.returncode == 0
    assert list(tmp_path.iterdir()) == []
