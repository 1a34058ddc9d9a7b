"""Evenings, cups and leagues: the sign-up, the standings, the threads, and the organiser's rulings."""

from bot.client import TressetteBot
from cogs.tournament.entry import Entry
from cogs.tournament.news import TournamentNews
from cogs.tournament.opening import NewTournament
from cogs.tournament.rulings import Rulings
from cogs.tournament.tables import TournamentTables
from cogs.tournament.watcher import TournamentWatcher


async def setup(bot: TressetteBot) -> None:
    for feature in (TournamentWatcher, TournamentNews, TournamentTables, NewTournament, Entry, Rulings):
        await feature.install(bot)
