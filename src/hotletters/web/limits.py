"""What one site will put up with. The figures leave room for 300 students behind one address."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from hotletters.common.errors import HotLettersError
from hotletters.play import exports

_REMEMBERED = 50_000


class Refusal(HotLettersError):
    def __init__(self, status: int, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


class Rate(NamedTuple):
    per_second: float
    burst: float


@dataclass(frozen=True)
class Limits:
    body: int = 16_000
    list_body: int = 300_000
    list_words: int = 20_000
    import_body: int = exports.MAX_BYTES
    body_seconds: float = 20
    address_rate: Rate = Rate(600, 10_000)  # noqa: RUF009 (a tuple, so safe to share)
    player_rate: Rate = Rate(10, 100)  # noqa: RUF009
    streams: int = 2_000
    address_streams: int = 700
    player_streams: int = 6
    coach_queue: int = 300
    player_coach_queue: int = 3


class Allowance:
    """A token bucket for each caller."""

    def __init__(self, rate: Rate, who: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._who, self._clock = rate, who, clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, caller: str, cost: float = 1) -> None:
        now, (per_second, burst) = self._clock(), self._rate
        tokens, then = self._buckets.get(caller, (burst, now))
        tokens = min(burst, tokens + (now - then) * per_second)
        if tokens < cost:
            wait = math.ceil((cost - tokens) / per_second)
            message = f"Too many requests from {self._who}: the limit is {per_second:g} a second."
            raise Refusal(429, f"{message} Wait a moment.", wait)
        self._buckets[caller] = tokens - cost, now
        self._buckets.move_to_end(caller)
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
