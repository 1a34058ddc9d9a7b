"""Who meets whom in a cup or a league. Teams are numbered from 0, which in a cup is the top seed."""

Pairing = tuple[int, int]


def cup_rounds(teams: int) -> int:
    return (teams - 1).bit_length()


def bracket(teams: int) -> tuple[int | None, ...]:
    """A cup's first column, in which neighbours meet. None is a bye, and the byes go to the top seeds.

    >>> bracket(6)
    (0, None, 3, 4, 1, None, 2, 5)
    """
    seeds = [0]
    while len(seeds) < teams:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return tuple(seed if seed < teams else None for seed in seeds)


def league_rounds(teams: int) -> int:
    return teams - 1 + teams % 2


def league_round(teams: int, number: int) -> tuple[Pairing, ...]:
    """A round, counted from 1, by the circle method. With an odd number of teams, one rests."""
    circle = league_rounds(teams)
    pivot = number - 1
    pairings = [((pivot + step) % circle, (pivot - step) % circle) for step in range(1, circle // 2 + 1)]
    return tuple(pairings) if teams % 2 else ((pivot, teams - 1), *pairings)
