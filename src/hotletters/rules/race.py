"""A race's clock and its points."""

from dataclasses import dataclass, replace

from hotletters.rules.classic import Game

POINTS_PER_TRY = 100
SPEED_POINTS = 50
UNTIMED_SECONDS = 300
"""Without a time limit, the points for speed run out over this long."""
LONGEST_STEP = 3.0
"""The most seconds that a timed round loses while nobody keeps its clock."""


@dataclass(frozen=True)
class Clock:
    """The time of one round.

    A timed clock must be `started` anew every second or so. A longer gap means that the server
    was down or asleep, when nobody could play, so it costs only `LONGEST_STEP`.

    >>> clock = Clock(allowed=60).started(now=100)
    >>> clock.left(now=102), clock.started(now=102).left(now=900)
    (58.0, 55.0)
    """

    allowed: int | None = None
    used: float = 0.0
    since: float | None = None
    """When `used` was last brought up to date. `None` while the clock is stopped."""

    def elapsed(self, now: float) -> float:
        if self.since is None:
            return self.used
        step = max(0.0, now - self.since)
        return self.used + (step if self.allowed is None else min(step, LONGEST_STEP))

    def left(self, now: float) -> float | None:
        return None if self.allowed is None else max(0.0, self.allowed - self.elapsed(now))

    def started(self, now: float) -> "Clock":
        return replace(self, used=self.elapsed(now), since=now)

    def stopped(self, now: float) -> "Clock":
        return replace(self, used=self.elapsed(now), since=None)


def points(game: Game, clock: Clock, now: float) -> int:
    """What a game that ends `now` earns. No speed makes up for one more guess.

    >>> points(Game("geese").play("sheep").play("geese"), Clock(allowed=60, used=30), now=0)
    525
    """
    if not game.won:
        return 0
    share_left = max(0.0, 1 - clock.elapsed(now) / (clock.allowed or UNTIMED_SECONDS))
    return POINTS_PER_TRY * (game.tries_left + 1) + round(SPEED_POINTS * share_left)
