"""Tables: their lobbies, seats, consent and clocks. Knows nothing of Discord."""

from bot.table.outcome import Outcome, Participant
from bot.table.scene import Chair, Question, Scene
from bot.table.services import Chance, TableServices
from bot.table.session import Ending, Motion, Person, Session
from bot.table.setup import Clock, Partners, Setup
from bot.table.storage import Storage
from bot.table.table import Table
from bot.table.tables import ChannelTaken, Tables
from data.table.queries import OwnRow, TableRow

__all__ = [
    "Chair",
    "Chance",
    "ChannelTaken",
    "Clock",
    "Ending",
    "Motion",
    "Outcome",
    "OwnRow",
    "Participant",
    "Partners",
    "Person",
    "Question",
    "Scene",
    "Session",
    "Setup",
    "Storage",
    "Table",
    "TableRow",
    "TableServices",
    "Tables",
]  # fmt: skip
