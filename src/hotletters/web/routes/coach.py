"""Hints and reviews. The functions that are not `async` run in the coach's processes."""

from dataclasses import asdict
from typing import Annotated

from msgspec import Meta

from hotletters.play import coaching
from hotletters.play.lessons.supervision import SupervisedGame
from hotletters.rules.classic import DEFAULT_TRIES
from hotletters.rules.letters import letters
from hotletters.rules.modes import Mode
from hotletters.solver import parse_clues, sentences
from hotletters.web import views
from hotletters.web.exchange import Body
from hotletters.web.site import Visit, route
from hotletters.words import english

_THREADS = 1  # Each of the coach's processes has a core at most.
_CANDIDATES_SHOWN = 200


class HintWanted(Body):
    level: Annotated[int, Meta(ge=1, le=coaching.LEVELS)]


class Clues(Body):
    clues: str = ""
    length: int = english.DEFAULT_LENGTH
    mode: Mode = Mode.NORMAL


async def hint(visit: Visit) -> views.View:
    level = (await visit.body(HintWanted)).level
    saved = SupervisedGame(visit.player, visit.id).take_hint(level)
    brief = coaching.briefing(visit.player, saved)
    told = await visit.site.thinkers.ask(visit.player.name, coaching.hints, brief, _THREADS)
    return {"turn": len(saved.game.guesses) + 1, "level": brief.level, "sentences": told}


async def review(visit: Visit) -> views.View:
    brief = coaching.briefing(visit.player, SupervisedGame(visit.player, visit.id).to_review())
    return await visit.site.thinkers.ask(visit.player.name, _reviewed, brief)


async def advise(visit: Visit) -> views.View:
    asked = await visit.body(Clues)
    question = (asked.clues, asked.length, asked.mode)
    return await visit.site.thinkers.ask(visit.player.name, _advice, *question)


def _reviewed(brief: coaching.Briefing) -> views.View:
    found = coaching.review(brief, _THREADS)
    moves = [
        {
            "row": views.row(move.row),
            "before": move.before,
            "after": move.after,
            "best": move.best,
            "lost": move.lost,
            "luck": move.luck,
            "proven": move.proven,
            "sentence": sentences.move_sentence(move),
        }
        for move in found.moves
    ]
    return {"moves": moves, "sentences": sentences.summary_lines(found)}


def _advice(clues: str, length: int, mode: Mode) -> views.View:
    rows = parse_clues(clues)
    coach = coaching.english_coach(len(letters(rows[0].guess)) if rows else length)
    # The game elsewhere may allow more tries than ours, and the player still wants a word.
    tries = max(DEFAULT_TRIES, len(rows) + 1)
    found = coach.hint(rows, mode=mode, tries=tries, threads=_THREADS)
    return {
        "rows": list(map(views.row, rows)),
        "remaining": found.remaining,
        "candidates": found.candidates[:_CANDIDATES_SHOWN],
        "suggestions": list(map(asdict, found.suggestions)),
        "sentences": [sentences.remaining_sentence(found), sentences.best_sentence(found)],
    }


ROUTES = [
    route("POST", "/games/{id}/hints", hint),
    route("GET", "/games/{id}/review", review),
    route("POST", "/advice", advise),
]
