"""Links to a challenge, a word list or homework. A link's random id gives no word away."""

from dataclasses import dataclass, replace

from hotletters.common.errors import BadInput
from hotletters.play import classic
from hotletters.play.classic import SavedGame
from hotletters.play.lessons import keeping, teachers
from hotletters.play.lessons.teachers import Lesson, Wishes
from hotletters.play.player import NotFound, Player
from hotletters.play.setup import Setup
from hotletters.rules.classic import DEFAULT_TRIES
from hotletters.rules.modes import Mode
from hotletters.store import lessons, links, lists
from hotletters.store.database import Database
from hotletters.store.links import Link as Link
from hotletters.words import english
from hotletters.words.own_list import OwnList

MOST_HOMEWORK_WORDS = 200


@dataclass(frozen=True)
class LinkPlan:
    """What a link deals. `None` leaves the default, or what was there."""

    word: str | None = None
    own: OwnList | None = None
    daily: bool | None = None
    tries: int | None = None
    mode: Mode | None = None


def create(player: Player, plan: LinkPlan, wishes: Wishes, *, homework: bool = False) -> Lesson:
    """Make a link that deals one word, or from a list: at random, by the day, or as homework."""
    if (plan.word is None) == (plan.own is None):
        raise BadInput("A link needs either a word or a list.")
    if homework and plan.own is None:
        raise BadInput("Homework needs a list of words.")
    word = Setup(word=plan.word).word
    if word in english.offensive():
        raise BadInput("This site does not deal that word. Choose another.")
    title = "Homework" if homework else "Word list" if plan.own else "Challenge"
    with player.database.transaction():
        lesson = teachers.new_lesson(player, "homework" if homework else "link", title)
        link = Link(lesson.id, word, None, False, DEFAULT_TRIES, Mode.NORMAL)
        return _stored(player, teachers.with_wishes(lesson, wishes), link, plan)


def edit(player: Player, link_id: str, plan: LinkPlan, wishes: Wishes) -> Lesson:
    """Change a link. Games that were begun keep their word and their tries."""
    with player.database.transaction():
        lesson, link = teachers.owned(player, link_id), load(player.database, link_id)
        if plan.word is not None or (plan.own and link.word):
            raise BadInput("A challenge keeps its word, and a list stays a list. Make a new link.")
        return _stored(player, teachers.with_wishes(lesson, wishes), link, plan)


def load(database: Database, link_id: str) -> Link:
    link = links.load(database, link_id)
    if link is None:
        raise NotFound(
            "This link is not known here. Check that you copied all of it. "
            "It may also have been deleted, or have expired."
        )
    return link


def list_of(database: Database, digest: str | None) -> OwnList | None:
    return lists.load(database, digest) if digest else None


def lesson_of(database: Database, link: Link) -> Lesson | None:
    """There is none for a link from a database of format 1."""
    return lessons.load(database, link.id)


def setup_of(database: Database, link: Link) -> Setup:
    """Describe the game that a link deals."""
    if own := list_of(database, link.own_list):
        return Setup(random=not link.daily, tries=link.tries, mode=link.mode).with_list(own)
    return Setup(word=link.word, tries=link.tries, mode=link.mode, link=link.id)


def start_game(player: Player, lesson: Lesson, setup: Setup) -> SavedGame:
    """Resume or deal one of the player's own games, under a plain link's choices."""
    with player.database.transaction():
        saved = classic.start(player, replace(setup, link=lesson.id))
        lessons.add_game(player.database, lesson.id, player.name, saved.id)
        keeping.mark_used(player, lesson)
    return saved


def _stored(player: Player, lesson: Lesson, link: Link, plan: LinkPlan) -> Lesson:
    Setup(tries=plan.tries)
    if lesson.kind == "homework" and plan.daily:
        raise BadInput("Homework goes through the whole list, so it has no word of the day.")
    if lesson.kind == "homework" and plan.own and len(plan.own.words) > MOST_HOMEWORK_WORDS:
        raise BadInput(f"Homework has at most {MOST_HOMEWORK_WORDS} words. Shorten the list.")
    lesson, digest = keeping.store(player, lesson, plan.own)
    changed = link._replace(
        own_list=digest or link.own_list,
        daily=link.daily if plan.daily is None else plan.daily and not link.word,
        tries=plan.tries or link.tries,
        mode=plan.mode or link.mode,
    )
    links.save(player.database, changed)
    return lesson
