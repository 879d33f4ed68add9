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
    list_file_body: int = 2_700_000  # a file of 2 MB, in base 64
    import_body: int = exports.MAX_BYTES
    body_seconds: float = 20
    address_rate: Rate = Rate(600, 10_000)  # noqa: RUF009 (a tuple, so safe to share)
    player_rate: Rate = Rate(10, 100)  # noqa: RUF009
    streams: int = 2_000
    address_streams: int = 700
    player_streams: int = 6
    coach_queue: int = 300
    player_coach_queue: int = 3
    wrong_codes: Rate = Rate(2 / 60, 10)  # noqa: RUF009
    address_wrong_codes: Rate = Rate(6 / 60, 100)  # noqa: RUF009
    address_stored_bytes: Rate = Rate(2_000_000 / 86_400, 2_000_000)  # noqa: RUF009

    def check_list(self, words: int) -> None:
        if words > self.list_words:
            raise Refusal(413, f"The list is too long: the limit is {self.list_words:,} words.")


class Allowance:
    """A token bucket for each caller."""

    def __init__(
        self,
        rate: Rate,
        who: str = "you",
        clock: Callable[[], float] = time.monotonic,
        *,
        refusal: str | None = None,
    ) -> None:
        self._rate, self._clock = rate, clock
        self._refusal = refusal or (
            f"Too many requests from {who}: the limit is {rate.per_second:g} a second. "
            "Wait a moment."
        )
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def check(self, caller: str) -> None:
        """Refuse a caller who could not spend, and take nothing."""
        self.spend(caller)
        self.refund(caller)

    def refund(self, caller: str, cost: float = 1) -> None:
        self.spend(caller, -cost)

    def spend(self, caller: str, cost: float = 1) -> None:
        now, (per_second, burst) = self._clock(), self._rate
        tokens, then = self._buckets.get(caller, (burst, now))
        tokens = min(burst, tokens + (now - then) * per_second)
        if tokens < cost:
            raise Refusal(429, self._refusal, math.ceil((cost - tokens) / per_second))
        self._buckets[caller] = tokens - cost, now
        self._buckets.move_to_end(caller)
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
