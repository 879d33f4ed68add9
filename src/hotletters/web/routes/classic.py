"""Classic games."""

from hotletters.play import classic, links, wording
from hotletters.play.classic import SavedGame
from hotletters.play.setup import Setup, parse_day
from hotletters.play.vocabulary import vocabulary_of
from hotletters.rules.modes import Mode
from hotletters.web import views
from hotletters.web.exchange import Body
from hotletters.web.site import Visit, route


class Deal(Body):
    day: str | None = None
    random: bool = False
    length: int | None = None
    tries: int | None = None
    mode: Mode | None = None
    easy: bool = False


class Guess(Body):
    guess: str
    turn: int


class ClassicGuess(Guess):
    warn_repeat: bool = False


async def deal(visit: Visit) -> views.View:
    asked = await visit.body(Deal)
    setup = Setup(
        day=None if asked.day is None else parse_day(asked.day),
        random=asked.random,
        length=asked.length,
        tries=asked.tries,
        mode=asked.mode,
        easy=asked.easy,
    )
    return _dealt(visit, setup)


async def deal_from_link(visit: Visit) -> views.View:
    return _dealt(visit, links.setup_of(visit.site.database, visit.id))


async def deal_another(visit: Visit) -> views.View:
    return _dealt(visit, classic.another(visit.player, classic.load(visit.player, visit.id)))


async def look(visit: Visit) -> views.View:
    return _view(visit, classic.load(visit.player, visit.id))


async def guess(visit: Visit) -> views.View:
    move = await visit.body(ClassicGuess)
    saved = classic.guess(
        visit.player, visit.id, move.guess, move.turn, warn_repeat=move.warn_repeat
    )
    return _view(visit, saved)


async def give_up(visit: Visit) -> views.View:
    return _view(visit, classic.give_up(visit.player, visit.id))


async def known(visit: Visit) -> views.View:
    return {"sentences": classic.known(visit.player, classic.load(visit.player, visit.id))}


def _dealt(visit: Visit, setup: Setup) -> views.View:
    saved = classic.start(visit.player, setup)
    vocabulary = vocabulary_of(visit.site.database, saved)
    return views.classic(saved, vocabulary) | {"opening": wording.opening(saved, setup, vocabulary)}


def _view(visit: Visit, saved: SavedGame) -> views.View:
    return views.classic(saved, vocabulary_of(visit.site.database, saved))


ROUTES = [
    route("POST", "/games/{id}/guesses", guess),
    route("POST", "/games", deal),
    route("GET", "/games/{id}", look),
    route("GET", "/games/{id}/known", known),
    route("POST", "/games/{id}/give-up", give_up),
    route("POST", "/games/{id}/again", deal_another),
    route("POST", "/links/{id}/games", deal_from_link),
]
