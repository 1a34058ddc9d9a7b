"""Starts the real program by forking a process that has already imported it, which saves a test a second a start."""

import asyncio
import multiprocessing
import os
import sys

LOADED = ["tests.harness.forks", "tests.harness.preloaded"]
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


class Fork:
    """As much of `asyncio.subprocess.Process` as the harness uses. What it prints is added to the file `log`."""

    def __init__(self, prelude, arguments, environment, folder, log):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LOADED)
        self._process = context.Process(target=_run, args=(prelude, arguments, environment, folder, log))
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode


def _run(prelude, arguments, environment, folder, log):
    from bot.cli import main

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    with log.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
            stream.reconfigure(line_buffering=True)
    sys.argv[1:] = arguments
    exec(prelude, {})
    main()
