"""Members who do anything in any order, on the simulated club, and the checks on what comes of it.

The monkey knows no feature. It finds commands in Discord's menu and buttons on the messages, so a new one is tried
without being listed here.
"""

from tests.harness.monkey.monkey import Monkey, let_loose

__all__ = ["Monkey", "let_loose"]
