"""What must hold whatever the members do. Each check returns its complaints."""

import logging
from collections import Counter, defaultdict

from simcord.components import walk_components

TOKEN_SECONDS = 14 * 60  # for which the bot can surely still change a private message

# For each running total: what is stored, and the same counted afresh from the games and the managers' adjustments.
_RECOUNTS = {
    "bottles": (
        "SELECT member, bottles, casual FROM tallies WHERE NOT pairs AND period = 'all' AND kind = 'all'",
        """SELECT member, sum(ranked), sum(casual) FROM (
               SELECT member, bottles * ranked AS ranked, bottles * (NOT ranked) AS casual
               FROM results JOIN games ON game = number WHERE NOT games.voided
               UNION ALL SELECT member, bottles, 0 FROM actions WHERE bottles AND done_at AND undone_at IS NULL
           ) JOIN members ON member = id WHERE user_id IS NOT NULL GROUP BY member""",
    ),
    "careers": (
        """SELECT member, sum(won), sum(lost), sum(unfinished), sum(points)
           FROM careers JOIN members ON member = id WHERE user_id IS NOT NULL GROUP BY member""",
        """SELECT member, sum(verdict = 'won'), sum(verdict = 'lost'), sum(verdict = 'unfinished'), sum(points)
           FROM results JOIN games ON game = number JOIN members ON member = members.id
           WHERE NOT games.voided AND counts AND verdict IS NOT NULL AND user_id IS NOT NULL GROUP BY member""",
    ),
}
_REBUILT = (
    "* FROM tallies",
    "* FROM careers WHERE won OR lost OR unfinished",
    "* FROM meetings WHERE together OR beat OR lost_to",
    "game, member, streak, round(mu, 6) FROM results JOIN games ON game = number WHERE NOT games.voided",
)


async def wrong_totals(database):
    complaints = []
    for name, queries in _RECOUNTS.items():
        # One statement, so that no commit can come between the two.
        rows = await database.read("SELECT 0, * FROM ({}) UNION ALL SELECT 1, * FROM ({})".format(*queries))
        stored, counted = ({tuple(row[1:]) for row in rows if row[0] == which and any(row[2:])} for which in (0, 1))
        if stored != counted:
            complaints.append(
                f"{name} are stored as {sorted(stored - counted)}, and come to {sorted(counted - stored)}"
            )
    return complaints


async def changed_by_a_rebuild(app):
    """The cellar's own recount, of every total and rating, must change nothing."""

    async def read():
        return {sql: {tuple(row) for row in await app.database.read(f"SELECT {sql}")} for sql in _REBUILT}

    await app.cellar.moderation.recount()
    before = await read()
    await app.cellar.rebuild()
    return [
        f"a rebuild changes {sql}: {rows ^ before[sql]}" for sql, rows in (await read()).items() if rows != before[sql]
    ]


async def stray_tables(app):
    """A tournament's open table must be the game that one of its matches is waiting for."""
    complaints = []
    for table in app.tables.loaded:
        if (tournament_id := table.session.occasion.tournament_id) and not table.session.ending:
            tournament = await app.tournaments.get(tournament_id)
            if table.id not in map(tournament.table_id, tournament.current):
                complaints.append(f"no match is waiting for the table {table.id}")
    return complaints


class Errors(logging.Handler):
    """Collects the errors in the log."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        self.found.append(f"in the log: {self.format(record)}")


class Hands:
    """Sees that nobody is shown a second hand: neither another seat's cards, nor a copy that they did not ask for."""

    def __init__(self):
        self._held = defaultdict(set)  # by game, deal and user: every card that was theirs at some moment
        self._asked_for = Counter()  # by game and user
        self._sent_at = {}  # when each message was first seen

    def follow(self, tables):
        """Call this at each start of the bot, which then no longer has the tokens of the earlier messages."""
        self._sent_at = dict.fromkeys(self._sent_at, float("-inf"))
        tables.subscribe(self._note)
        for table in tables.loaded:
            self._note(table)

    def asked(self, user_id, requests):
        """Note whether the requests after somebody's tap, which was not on a hand, answered it with one."""
        answers = (each.json for each in requests if each.path.endswith("/callback"))
        for part in (
            part for answer in answers for part in walk_components((answer.get("data") or {}).get("components") or [])
        ):
            if part.get("custom_id", "").startswith("refresh:"):
                self._asked_for[part["custom_id"].split(":")[1], user_id] += 1

    def complaints(self, messages, now):
        """`messages` are all that exist, each with its only viewer or None."""
        complaints, in_reach = [], Counter()
        for message, viewer in messages:
            names = (part.get("custom_id", "").split(":") for part in walk_components(message.components))
            cards = [name[1:5] for name in names if name[0] == "play"]
            if stolen := [card for game, deal, _, card in cards if card not in self._held[game, int(deal), viewer]]:
                complaints.append(f"{viewer or 'everybody'} sees the cards {stolen}, which were never theirs")
            if now - self._sent_at.setdefault(message.id, now) < TOKEN_SECONDS and cards:
                in_reach[cards[0][0], viewer] += 1
        self._asked_for |= Counter(in_reach.keys())  # the first hand may come unasked
        twice = [key for key, count in in_reach.items() if count > self._asked_for[key]]
        return complaints + [f"{viewer} has a second hand in game {game}" for game, viewer in twice]

    def _note(self, table):
        session = table.session
        if session.game and session.game.deals:
            for seat, hand in enumerate(session.game.deals[-1].hands):
                if holder := session.holder(seat):
                    self._held[session.id, len(session.game.deals), holder.id].update(map(str, hand))
