import errno
import os
import signal
import subprocess
import sys

import pytest

from hotletters.common.writing import replacing, write_whole


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "games.json"
    path.write_bytes(b"old")
    return path


def in_a_process(code, path):
    start = (
        "import os, pathlib, resource, sys; from hotletters.common.writing import *\n"
        "path = pathlib.Path(sys.argv[1])\n"
    )
    return subprocess.run([sys.executable, "-c", start + code, path], capture_output=True)


def test_a_link_and_the_permissions_are_kept(old, tmp_path):
    old.chmod(0o600)
    link = tmp_path / "link"
    link.symlink_to(old)
    write_whole(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )


def test_an_error_in_the_block_leaves_the_old_file_and_no_draft(old, tmp_path):
    with pytest.raises(ZeroDivisionError), replacing(old) as file:
        file.write(b"half" * (1 // 0))
    assert (os.listdir(tmp_path), old.read_bytes()) == ([old.name], b"old")


def test_a_write_that_does_not_fit_names_the_file_and_keeps_it(old, tmp_path):
    code = "resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)); write_whole(path, b'x' * 99)"
    said = in_a_process(code, old).stderr.decode().splitlines()[-1]
    assert said == f"OSError: [Errno {errno.EFBIG}] File too large: '{old}'"
    assert (os.listdir(tmp_path), old.read_bytes()) == ([old.name], b"old")


def test_a_killed_writer_keeps_the_old_file(old):
    code = "with replacing(path) as f: f.write(b'x'); f.flush(); os.kill(os.getpid(), 9)"
    assert in_a_process(code, old).returncode == -signal.SIGKILL
    assert old.read_bytes() == b"old"


def test_a_pipe_is_written_to_and_not_replaced():
    assert in_a_process("write_whole(path, b'piped')", "/dev/stdout").stdout == b"piped"
