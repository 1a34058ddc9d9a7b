# ruff: noqa: C901
"""The yardstick for computer players in the four-player game: a club player's rules of thumb.

It is fixed, so that strength figures stay comparable. It never signals and ignores signals and declarations.
Cards are the codes of a game record, such as `3d`.
"""

from __future__ import annotations

LOW_TO_HIGH = "4567FCRA23"
THIRDS = (0, 0, 0, 0, 1, 1, 1, 3, 1, 1)
KING, ACE, TWO, THREE = 6, 7, 8, 9


def rank(card: str) -> int:
    return LOW_TO_HIGH.index(card[0])


def choose(seat: int, hand: list[str], played: list[tuple[int, str]]) -> str:
    """The card for `seat` to play, given every (seat, card) played so far in this deal."""
    trick = played[len(played) - len(played) % 4 :]
    seen = {card for _, card in played} | set(hand)
    void = {(s, played[i - i % 4][1][1]) for i, (s, card) in enumerate(played) if card[1] != played[i - i % 4][1][1]}
    left, right = (seat + 3) % 4, (seat + 1) % 4

    def mine(suit: str) -> list[int]:
        return [rank(card) for card in hand if card[1] == suit]

    def unseen(suit: str) -> list[int]:
        return [r for r, name in enumerate(LOW_TO_HIGH) if name + suit not in seen]

    def lead(card: str) -> int:
        r, suit = rank(card), card[1]
        own, out = mine(suit), unseen(suit)
        top = max(out, default=-1)
        dead = {(left, suit), (right, suit)} <= void
        if r > top or dead:
            if len(hand) == 2 and out:
                return 5  # keep a winner for the last trick
            if ACE in out and sum(x > top for x in own) < 2 and len(own) < 4 and not dead:
                return 2  # keep the master to catch the ace
            return 50 + 3 * THIRDS[r] + len(own)
        if r == ACE:
            return -40
        long_and_strong, short_ace = max(own) >= TWO and len(own) > 2, ACE in own and len(own) < 3
        return 10 + 4 * len(own) - 6 * THIRDS[r] - r + 6 * long_and_strong - 12 * short_ace

    ordered = sorted(hand, key=lambda card: ("dcsb".index(card[1]), -rank(card)))
    if not trick:
        return max(ordered, key=lead)

    led = trick[0][1][1]
    best, holder = max((rank(card), s) for s, card in trick if card[1] == led)
    ours = holder % 2 == seat % 2
    threat = max(unseen(led), default=-1) if len(trick) < 3 and (right, led) not in void else -1
    safe = ours and best > threat

    def follow(card: str) -> int:
        r, out = rank(card), unseen(led)
        if safe:
            return 40 if r == ACE else 10 * THIRDS[r] - r if r < ACE and r < max(out, default=-1) else -r
        if r > best and r > threat:
            if r > ACE and ACE in out and len(trick) == 3 and not any(THIRDS[rank(c)] for _, c in trick):
                return -30  # nothing in the trick: keep the master to catch the ace
            return 80 if r == ACE else 50 + 6 * THIRDS[r] - r
        if r == ACE:
            return -50
        if r > best and len(trick) == 2 and (not ours or best < KING):
            return 10 + r  # third hand high
        return -8 * THIRDS[r] - r

    def discard(card: str) -> int:
        r, own, out = rank(card), mine(card[1]), unseen(card[1])
        top = max(out, default=-1)
        if safe:
            score = 12 * THIRDS[r] - r - 20 * (r > top and r != ACE) - 12 * (r > ACE)
        else:
            score = -12 * THIRDS[r] - r - 10 * (r > top)
        guards = (ACE in own and len(own) <= 3 and top >= TWO) or (TWO in own and len(own) == 2 and top == THREE)
        return score - 9 * (guards and r != ACE)

    following = [card for card in ordered if card[1] == led]
    return max(following, key=follow) if following else max(ordered, key=discard)
