"""What a coach has lately worked out. A class that plays one puzzle meets the same positions."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from hotletters.solver.judge import Budget

_T = TypeVar("_T")
_MOST = 4096
_WORTH_ANOTHER_TRY = 2  # times the seconds that an estimate had


class _Entry(NamedTuple):
    value: Any
    seconds: float


class Memory:
    """Threads may share it. It forgets first what has gone unused the longest."""

    def __init__(self) -> None:
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type["Memory"], tuple[()]]:
        """A coach that is copied, or sent to another process, starts afresh."""
        return Memory, ()

    def recall(
        self, key: Hashable, budget: Budget, work: Callable[[], _T], proven: Callable[[_T], bool]
    ) -> _T:
        """The result of `work`, unless it is proven already, or was given about as much time."""
        seconds = max(budget.left, 0)
        with self._lock:
            entry = self._entries.get(key)
        if entry is None or not (
            proven(entry.value) or seconds <= _WORTH_ANOTHER_TRY * entry.seconds
        ):
            entry = _Entry(work(), seconds)
        with self._lock:
            self._entries[key] = entry
            self._entries.move_to_end(key)
            if len(self._entries) > _MOST:
                self._entries.popitem(last=False)
        value: _T = entry.value
        return value
