"""Own word lists, kept so that a game goes on when the file has changed or gone."""

from collections.abc import Iterable
from hashlib import sha256

from hotletters.store.database import Database


def save(database: Database, words: Iterable[str]) -> str:
    """Store a list and return its digest, which does not depend on the words' order."""
    text = "\n".join(sorted(set(words)))
    digest = sha256(text.encode()).hexdigest()[:32]
    database.run("INSERT OR IGNORE INTO lists (digest, words) VALUES (?, ?)", (digest, text))
    return digest


def load(database: Database, digest: str) -> tuple[str, ...]:
    """The sorted words. None are known of a list that an imported game was played with."""
    rows = database.run("SELECT words FROM lists WHERE digest = ?", (digest,))
    return tuple(rows[0][0].split("\n")) if rows else ()
