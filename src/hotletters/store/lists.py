"""Own word lists, kept so that a game goes on when the file has changed or gone."""

import json
from collections.abc import Iterable
from hashlib import sha256

from hotletters.store.database import Database, decoding
from hotletters.words.own_list import OwnList


def digest_of_words(words: Iterable[str]) -> str:
    """Name a set of words, whatever their order."""
    return _digest("\n".join(sorted(set(words))))


def save(database: Database, own: OwnList) -> str:
    """Store a list and return its digest, which also covers its meanings and its accents."""
    written = own.with_accents()
    text = "\n".join(sorted(set(written.words)))
    meanings = json.dumps(dict(written.meanings), sort_keys=True, ensure_ascii=False)
    plain = not own.meanings and not own.ignore_accents
    digest = _digest(text if plain else f"{text}\0{meanings}\0{own.ignore_accents}")
    database.run(
        "INSERT OR IGNORE INTO lists (digest, words, meanings, ignore_accents) VALUES (?, ?, ?, ?)",
        (digest, text, meanings, own.ignore_accents),
    )
    return digest


def load(database: Database, digest: str) -> OwnList:
    """Load a list, sorted. No word is known of one that an imported game was played with."""
    sql = "SELECT words, meanings, ignore_accents FROM lists WHERE digest = ?"
    for words, meanings, ignore_accents in database.run(sql, (digest,)):
        with decoding(database):
            own = OwnList(tuple(words.split("\n")), meanings=json.loads(meanings))
        return own.without_accents() if ignore_accents else own
    return OwnList(())


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]
