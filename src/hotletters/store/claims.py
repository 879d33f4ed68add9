"""Which unfinished games are open in a terminal right now.

A claim is a lock on one byte of a file, so the system drops it when a process is killed.
"""

import os
import sys
import zlib
from pathlib import Path


class Claims:
    def __init__(self, path: Path | None) -> None:
        try:
            self._file = os.open(path, os.O_RDWR | os.O_CREAT) if path else None
        except OSError:
            self._file = None
        self._held: set[str] = set()

    def take(self, game_id: str) -> bool:
        """Claim a game until `close`. False if another process has it."""
        if self._file is None or game_id in self._held:
            return True
        try:
            _lock(self._file, zlib.crc32(game_id.encode()) >> 1)
        except (BlockingIOError, PermissionError):
            return False
        except OSError:
            pass  # A file system without locks: two terminals then share the game, move by move.
        self._held.add(game_id)
        return True

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None


def _lock(file: int, offset: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        os.lseek(file, offset, os.SEEK_SET)
        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, offset)
