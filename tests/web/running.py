"""A real server in a process of its own, which a test may kill and start again."""

import os
import subprocess
import sys
from contextlib import ExitStack

import httpx


class Server:
    def __init__(self, home, *options):
        self.home, self._options = home, options
        self._clients = ExitStack()
        self.start(0)

    def start(self, port=None):
        port = self.port if port is None else port
        self.process = subprocess.Popen(
            [sys.executable, "-m", "hotletters", "serve", "--port", str(port), *self._options],
            env={**os.environ, "HOTLETTERS_HOME": str(self.home)},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().split()[-1]
        self.port = httpx.URL(self.url).port

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def player(self, **options):
        """A client with a cookie jar of its own."""
        client = httpx.Client(
            base_url=f"{self.url}api/v1/", timeout=60, trust_env=False, verify=False, **options
        )
        return self._clients.enter_context(client)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._clients.close()
        self.process.terminate()
        self.process.communicate()


def sent(player, path, **body):
    """The reply to a request that must succeed."""
    response = player.post(path, json=body)
    assert response.status_code == 200, response.text
    return response.json()


def challenge(player, word, **rules):
    """The path of a new game with this answer."""
    link = sent(player, "links", word=word, **rules)
    return f"games/{sent(player, 'links/' + link['id'] + '/games')['id']}"
