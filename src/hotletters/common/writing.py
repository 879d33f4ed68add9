"""Files that are replaced whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """Open a draft that takes the place of `path` if the block ends without an error.

    A link is followed, and the old file's permissions are kept. A device or a pipe is written
    directly. `durable=False` does not wait for the disk: the file then survives a killed process,
    but perhaps not a power cut. Failures are `OSError`s that name `path`, not the draft.
    """
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".hotletters-{os.urandom(6).hex()}.partial")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # there is no old file, or the disk has no permissions
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Write `data` to `path`, as `replacing` does."""
    with replacing(path, durable=durable) as file:
        file.write(data)
