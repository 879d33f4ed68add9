"""A classic game under the choices of the link or race that dealt it, if one did."""

from dataclasses import replace
from typing import NamedTuple

from hotletters.play import classic, coaching, meanings, wording
from hotletters.play.classic import SavedGame
from hotletters.play.lessons import homework, links, pupils, races, standings
from hotletters.play.lessons.pupils import Pupil
from hotletters.play.lessons.races import Race
from hotletters.play.lessons.teachers import ALL_HINTS, Lesson, NotAllowed
from hotletters.play.player import OutOfTurn, Player
from hotletters.play.setup import Setup
from hotletters.play.vocabulary import Vocabulary, vocabulary_of
from hotletters.rules.errors import GuessRefused
from hotletters.store import lessons
from hotletters.store import pupils as places
from hotletters.words.decency import is_offensive_guess


class Dealt(NamedTuple):
    game: "SupervisedGame"
    saved: SavedGame
    opening: list[str]
    """What the player should know before guessing."""


def deal(player: Player, setup: Setup, lesson: Lesson | None = None) -> Dealt:
    """Resume or deal the game that `setup` describes, as one of a link's if that is given."""
    if lesson is None:
        saved = classic.start(player, setup)
    elif lesson.kind == "homework":
        saved, setup = homework.deal(player, lesson), Setup()
    else:
        saved = links.start_game(player, lesson, setup)
    game = SupervisedGame(player, saved.id)
    return Dealt(game, saved, wording.opening(saved, setup, game.vocabulary(saved)))


def deal_from_link(player: Player, link_id: str) -> Dealt:
    link = links.load(player.database, link_id)
    setup = links.setup_of(player.database, link)
    return deal(player, setup, links.lesson_of(player.database, link))


class SupervisedGame:
    """One of a player's games, for the length of one request.

    A pupil's games are stored under the pupil's id, so this is the only way to them: what it does
    not offer, a pupil cannot do.
    """

    def __init__(self, player: Player, game_id: str) -> None:
        self._visitor = self._holder = player
        self._id = game_id
        self._round = 0
        self.pupil: Pupil | None = None
        self.race: Race | None = None
        self.ended_round = False
        """Whether a move made here was the last that its round waited for."""
        self.lesson: Lesson | None
        parts = pupils.parts_of(game_id)
        pupil = places.load(player.database, parts[0]) if parts else None
        if parts and pupil and pupil.player == player.name:
            self.pupil, self._round = pupil, parts[1]
            self._holder = pupils.as_pupil(player, pupil)
            self.lesson = lessons.load(player.database, pupil.lesson)
        else:
            self.lesson = lessons.of_game(player.database, player.name, game_id)
        if self.lesson and self.lesson.kind == "race":
            self.race = races.of_lesson(player.database, self.lesson.id)

    @property
    def hides_answer(self) -> bool:
        """Whether classmates may still be looking for this answer."""
        return self.race is not None and self._round > self.race.rounds_ended

    @property
    def hints_allowed(self) -> int:
        return self.lesson.choices.hints if self.lesson else ALL_HINTS

    @property
    def title(self) -> str | None:
        """What a pupil's game is called. A player's own game is named by its puzzle."""
        if self.race:
            return standings.heading(self._round, self.race)
        return self.lesson.title if self.lesson and self.pupil else None

    def load(self) -> SavedGame:
        return classic.load(self._holder, self._id)

    def vocabulary(self, saved: SavedGame) -> Vocabulary:
        found = vocabulary_of(self._holder.database, saved)
        any_letters = self.lesson and self.lesson.choices.any_letters
        return replace(found, accepted=None) if any_letters else found

    def clue(self, saved: SavedGame) -> str | None:
        if self.lesson is None or not self.lesson.choices.clue:
            return None
        return meanings.clue(self._holder.database, saved.game.answer, saved.own_list)

    def answer(self, saved: SavedGame) -> str | None:
        """The answer as it is spelled, once it may be told."""
        if self.hides_answer or not saved.game.over:
            return None
        return meanings.spelling(self._holder.database, saved.game.answer, saved.own_list)

    def meaning(self, saved: SavedGame) -> str | None:
        """The answer's meaning, once the answer may be told."""
        if self.hides_answer or not saved.game.over:
            return None
        return meanings.meaning(self._holder.database, saved.game.answer, saved.own_list)

    def known(self) -> list[str]:
        return classic.known(self._holder, self.load())

    def guess(self, word: str, turn: int, *, warn_repeat: bool = False) -> SavedGame:
        if self.lesson is None:
            return classic.guess(self._holder, self._id, word, turn, warn_repeat=warn_repeat)
        choices = self.lesson.choices
        with self._holder.database.transaction():
            before = self.load()
            # A guess that was played is confirmed again, even after its round.
            if turn > len(before.game.guesses):
                self._check_in_play()
                if choices.refuse_offensive:
                    self._check_decent(before, word)
            saved = classic.guess(
                *(self._holder, self._id, word, turn),
                warn_repeat=warn_repeat,
                any_letters=choices.any_letters,
            )
            self._record(before, saved)
        return saved

    def give_up(self) -> SavedGame:
        with self._holder.database.transaction():
            before = self.load()
            if not before.game.over:
                self._check_in_play()
            saved = classic.give_up(self._holder, self._id)
            self._record(before, saved)
        return saved

    def take_hint(self, level: int) -> SavedGame:
        if not self.hints_allowed:
            raise NotAllowed("Your teacher has turned hints off for this game.")
        self._check_in_play()
        if coaching.hint_level(self.load()) > self.hints_allowed:
            raise NotAllowed("Your teacher now allows fewer hints than you have had.")
        return coaching.take_hint(self._holder, self._id, min(level, self.hints_allowed))

    def to_review(self) -> SavedGame:
        """The game, if its review gives nothing away: a review names other words of the list."""
        saved = self.load()
        if self.hides_answer:
            raise NotAllowed("The review comes when the round is over.")
        if self.race and self.race.own_list and self.race.state != "finished":
            raise NotAllowed("The review comes when the race is over.")
        if self.lesson and self.lesson.kind == "homework":
            progress = homework.progress(self._visitor, self.lesson.id)
            if progress and len(progress.done) < progress.total:
                raise NotAllowed("The review comes when the homework is done.")
        return saved

    def deal_another(self) -> Dealt:
        """Deal the next word of the homework, or a random word with the same list and rules."""
        if self.race:
            raise NotAllowed("In a race, the teacher deals the next word.")
        saved, database = self.load(), self._visitor.database
        if self.lesson is None or saved.own_list is None:
            return deal(self._visitor, classic.another(self._visitor, saved))
        setup = links.setup_of(database, links.load(database, self.lesson.id))
        return deal(self._visitor, replace(setup, random=True), self.lesson)

    def _check_in_play(self) -> None:
        if (race := self.race) is None:
            return
        if not self.hides_answer or race.clock.left(self._holder.now().timestamp()) == 0:
            raise OutOfTurn("This round is over.")
        if race.state == "paused":
            raise OutOfTurn("Your teacher has paused the round. Nothing was played.")

    def _check_decent(self, saved: SavedGame, word: str) -> None:
        vocabulary = vocabulary_of(self._holder.database, saved)
        # The filter knows English only, and the teacher's own words are always fit.
        word = vocabulary.as_played(word)
        if is_offensive_guess(word) and word not in (saved.game.answer, *vocabulary.answers):
            raise GuessRefused("That word is not allowed here. It cost you no try.")

    def _record(self, before: SavedGame, saved: SavedGame) -> None:
        if self.pupil is None or saved.game == before.game:
            return
        if self.race:
            self.race = races.record_move(self._holder, self.race, self.pupil, saved.game)
            self.ended_round = not self.race.in_round
        else:
            now = self._holder.now().timestamp()
            places.save(self._holder.database, self.pupil._replace(active=now))
