"""Links to a challenge or a word list. A link is a random id, so it gives no word away."""

from hotletters.common.errors import BadInput
from hotletters.play.player import NotFound, new_id
from hotletters.play.setup import Setup
from hotletters.rules.classic import DEFAULT_TRIES
from hotletters.rules.modes import Mode
from hotletters.store import links, lists
from hotletters.store.database import Database
from hotletters.store.links import Link
from hotletters.words import english


def create(database: Database, setup: Setup) -> str:
    """A link that deals `setup`'s word, or from its list: at random, or by the day."""
    if setup.word in english.offensive():
        raise BadInput("This site does not deal that word. Choose another.")
    with database.transaction():
        digest = lists.save(database, setup.own_list) if setup.words else None
        tries, mode = setup.tries or DEFAULT_TRIES, setup.mode or Mode.NORMAL
        link = Link(new_id(), setup.word, digest, setup.source == "daily", tries, mode)
        links.save(database, link)
    return link.id


def setup_of(database: Database, link_id: str) -> Setup:
    link = links.load(database, link_id)
    if link is None:
        raise NotFound("This link is not known here. Check that you copied all of it.")
    if link.own_list is None:
        return Setup(word=link.word, tries=link.tries, mode=link.mode, link=link.id)
    setup = Setup(random=not link.daily, tries=link.tries, mode=link.mode)
    return setup.with_list(lists.load(database, link.own_list))
