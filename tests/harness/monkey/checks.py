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
           WHERE NOT games.voided AND verdict IS NOT NULL AND user_id IS NOT NULL GROUP BY member""",
    ),
}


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
        self._asked_for = defaultdict(set)  # by game and user: the messages that came as the answer to a tap
        self._sent_at = {}  # when each message was first seen

    def follow(self, tables):
        """Call this at each start of the bot, which then no longer has the tokens of the earlier messages."""
        self._sent_at = dict.fromkeys(self._sent_at, float("-inf"))
        tables.subscribe(self._note, on_restore=self._note)
        for table in tables.loaded:
            self._note(table)

    def asked(self, user_id, answer):
        for name in (part.get("custom_id", "") for part in walk_components(answer.components)):
            if name.startswith("refresh:"):
                self._asked_for[name.split(":")[1], user_id].add(answer.id)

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
        twice = [key for key, count in in_reach.items() if count > max(1, len(self._asked_for[key]))]
        return complaints + [f"{viewer} has a second hand in game {game}" for game, viewer in twice]

    def _note(self, table):
        session = table.session
        if session.game and session.game.deals:
            for seat, hand in enumerate(session.game.deals[-1].hands):
                if holder := session.holder(seat):
                    self._held[session.id, len(session.game.deals), holder.id].update(map(str, hand))
