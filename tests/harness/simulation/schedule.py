"""What people do and what becomes of each request: drawn from a seed, and shrunk when it shows a fault."""

from dataclasses import dataclass, replace
from random import Random

PLACES = ("channel", "channel", "group", "alone")
ACTIONS = {  # with their weights
    "go on": 40,  # open, join, start or play, as the newest messages invite
    "play a while": 3,
    "tap any hand": 14,  # any copy, with any button that it has ever had lit
    "ask for hand": 8,
    "ask for table": 6,
    "chat": 3,
    "delete": 4,  # a public message
    "dismiss": 2,  # a private one
    "idle": 2,  # until tokens are dying or dead
    "restart": 2,
    "end": 1,
}
FAULTS = {
    "slow": 30,
    "held": 4,  # for longer than the bot waits, and then carried out
    "held response": 3,
    "lost": 4,
    "lost response": 5,
    "late": 3,  # the connection drops, and it is carried out all the same, long after
    "hung": 1,
    "hung response": 1,
    "repeated": 4,  # carried out and answered with a 502, so that discord.py sends it again
    "503": 2,
    "429": 1,
    "global 429": 1,
    "event twice": 3,
}
DELAYS = (0.01, 0.05, 0.12, 0.4, 1.5)
WAITS = (0, 0.02, 0.06, 0.15, 0.5, 2, 2, 6, 20)


@dataclass(frozen=True)
class Fate:
    """What becomes of one request, and its seconds on the way there and back."""

    fault: str = ""
    there: float = 0.01
    back: float = 0.01

    def __str__(self):
        return f"{self.fault} {self.there}+{self.back}" if self.fault else "-"


@dataclass(frozen=True)
class Step:
    """One action, the fates of the requests that come next, and the seconds until the next step."""

    action: str
    choice: int  # seeds who acts, and on what
    wait: float
    fates: tuple[Fate, ...] = ()

    def __str__(self):
        fates = f"; requests: {', '.join(map(str, self.fates))}" if self.fates else ""
        return f"{self.action} ({self.choice}), then {self.wait} s{fates}"


@dataclass(frozen=True)
class Schedule:
    """One game, and all that happens to it."""

    seed: int
    place: str
    people: int
    game: str
    clock: str
    pace: float
    steps: tuple[Step, ...]

    @classmethod
    def draw(cls, seed, only=None):
        """Each schedule leaves out some actions and faults, so that the rest come thick enough to meet."""
        random = Random(seed)
        actions, faults = (
            {name: weight for name, weight in kinds.items() if name in (only or kinds) and random.random() < 0.75}
            for kinds in (ACTIONS, FAULTS)
        )
        actions["go on"], share = ACTIONS["go on"], random.choice((0.1, 0.3, 0.6)) if faults else 0

        def pick(weights):
            return random.choices(list(weights), list(weights.values()))[0]

        def fate():
            return Fate(pick(faults), *random.choices(DELAYS, k=2)) if random.random() < share else Fate()

        place = random.choice(PLACES)
        people = 1 if place == "alone" else random.choice((1, 2, 2))
        steps = [
            Step(pick(actions), random.randrange(1000), random.choice(WAITS), tuple(fate() for _ in range(6)))
            for _ in range(random.randrange(4, 32))
        ]
        game, clock = random.choice(("tressette", "tressette", "due")), random.choice(("none", "none", "normal"))
        return cls(seed, place, people, game, clock, random.choice((0, 0, 0.3)), tuple(steps))

    def simpler(self):
        """Schedules with a little less in them, the boldest cuts first."""
        steps = self.steps
        for size in (8, 4, 2, 1):
            for at in reversed(range(0, len(steps), size)):
                yield replace(self, steps=steps[:at] + steps[at + size :])
        for at, step in enumerate(steps):
            plainer = [(), step.fates[:-1]] if step.fates else []
            plainer += [
                (*step.fates[:n], Fate(), *step.fates[n + 1 :]) for n, each in enumerate(step.fates) if each.fault
            ]
            for fates in plainer:
                yield replace(self, steps=(*steps[:at], replace(step, fates=fates), *steps[at + 1 :]))

    def shrunk(self, fails):
        while smaller := next(filter(fails, self.simpler()), None):
            self = smaller
        return self

    def __str__(self):
        head = f"seed {self.seed}: {self.game} for {self.people}, {self.place}, clock {self.clock}, pace {self.pace}"
        return "\n  ".join([head, *map(str, self.steps)])
