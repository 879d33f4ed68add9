"""How a lesson went, by pupil and by word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted
from hotletters.play.lessons import links, races, teachers
from hotletters.play.lessons.links import LinkPlan
from hotletters.play.lessons.pupils import Pupil
from hotletters.play.lessons.teachers import Lesson, Wishes
from hotletters.play.player import Player
from hotletters.rules.letters import capitals
from hotletters.store import pupils as places
from hotletters.store import results as stored
from hotletters.store.database import Database
from hotletters.store.results import Played
from hotletters.words.decency import is_offensive_guess
from hotletters.words.own_list import OwnList

WRONG_GUESSES_SHOWN = 3
MISSED = "X"


@dataclass(frozen=True)
class PupilResult:
    id: str
    name: str
    waiting: bool
    """Whether the place was left, as on a shared computer."""
    points: int | None
    """In a race."""
    played: int
    solved: int
    average_guesses: float | None
    """Of the words that were solved."""
    hints: int
    marks: list[int | str | None]
    """For each of the results' `answers`: the guesses that it took, `MISSED`, or `None`."""


@dataclass(frozen=True)
class WordResult:
    word: str
    played: int
    solved: int
    percent_solved: int
    average_guesses: float | None
    wrong_guesses: list[tuple[str, int]]
    """The commonest, each with the number of games that it was played in."""
    sentence: str


@dataclass(frozen=True)
class Results:
    answers: list[str]
    """The words that pupils were set, in the order of a race's rounds. Empty for a plain link."""
    pupils: list[PupilResult]
    words: list[WordResult]
    """Those that were played, the hardest first."""
    ranking_hidden: bool = False

    @property
    def missed(self) -> list[str]:
        return [word.word for word in self.words if word.solved < word.played]


def results_of(database: Database, lesson: Lesson) -> Results:
    """Of finished games. A race's round counts once it has ended, so its word stays hidden."""
    if lesson.kind == "link":
        games = stored.of_link(database, lesson.id)
        return Results([], [], _by_word(games))
    if lesson.kind == "race":
        race = races.of_lesson(database, lesson.id)
        answers, hidden = list(race.answers[: race.rounds_ended]), race.ranking != "shown"
    else:
        own = links.list_of(database, links.load(database, lesson.id).own_list)
        answers, hidden = list(own.words if own else ()), False
    # A pupil who made no guess in a round was probably away, and says nothing of its word.
    games = [
        game
        for game in stored.of_pupils(database, lesson.id)
        if game.answer in answers and (game.guesses or lesson.kind == "homework")
    ]
    games_of: defaultdict[str, list[Played]] = defaultdict(list)
    for game in games:
        games_of[game.player].append(game)
    rows = [
        _of_pupil(lesson, pupil, games_of[pupil.id], answers)
        for pupil in places.of_lesson(database, lesson.id)
    ]
    rows.sort(key=lambda row: (-(row.points or 0), row.name.casefold()))
    return Results(answers, rows, _by_word(games), hidden)


def link_to_missed(player: Player, lesson: Lesson) -> tuple[LinkPlan, Wishes]:
    """Describe a link to the words that somebody missed, with their meanings."""
    database = player.database
    missed = results_of(database, lesson).missed[: links.MOST_HOMEWORK_WORDS]
    if not missed:
        raise BadInput("Nobody has missed a word yet.")
    source = (
        races.of_lesson(database, lesson.id)
        if lesson.kind == "race"
        else links.load(database, lesson.id)
    )
    own = links.list_of(database, source.own_list) or OwnList(())
    kept = {word: own.meanings[word] for word in missed if word in own.meanings}
    plan = LinkPlan(
        own=replace(own, words=tuple(missed), meanings=kept), tries=source.tries, mode=source.mode
    )
    title = f"Missed in {lesson.title}"[: teachers.LONGEST_TITLE]
    return plan, Wishes(title, *lesson.choices)


def pupil_table(results: Results) -> list[Sequence[object]]:
    """The rows of a spreadsheet, with a column for each word."""
    # In capitals, so that the word "name" makes no second column of that title.
    words = map(capitals, results.answers)
    return [
        ["name", "points", "played", "solved", "average guesses", "hints", *words],
        *(
            [
                row.name,
                row.points,
                row.played,
                row.solved,
                row.average_guesses,
                row.hints,
                *row.marks,
            ]
            for row in results.pupils
        ),
    ]


def word_table(results: Results) -> list[Sequence[object]]:
    return [
        ["word", "played", "solved", "percent solved", "average guesses", "common wrong guesses"],
        *(
            [
                *(row.word, row.played, row.solved, row.percent_solved, row.average_guesses),
                ", ".join(f"{guess} ({count})" for guess, count in row.wrong_guesses),
            ]
            for row in results.words
        ),
    ]


def _of_pupil(lesson: Lesson, pupil: Pupil, games: list[Played], answers: list[str]) -> PupilResult:
    marks = {game.answer: len(game.guesses) if game.won else MISSED for game in games}
    return PupilResult(
        id=pupil.id,
        name=pupil.name,
        waiting=pupil.player is None,
        points=pupil.points if lesson.kind == "race" else None,
        played=len(games),
        solved=sum(game.won for game in games),
        average_guesses=_average_guesses(games),
        hints=sum(game.hints for game in games),
        marks=[marks.get(answer) for answer in answers],
    )


def _by_word(games: Iterable[Played]) -> list[WordResult]:
    games_of: defaultdict[str, list[Played]] = defaultdict(list)
    for game in games:
        games_of[game.answer].append(game)
    words = [_of_word(word, played) for word, played in games_of.items()]
    return sorted(
        words, key=lambda row: (row.solved / row.played, -(row.average_guesses or 0), row.word)
    )


def _of_word(word: str, games: list[Played]) -> WordResult:
    solved = sum(game.won for game in games)
    wrong = Counter(guess for game in games for guess in set(game.guesses) if guess != word)
    ranked = sorted(wrong.items(), key=lambda pair: (-pair[1], pair[0]))
    # The results are often on the projector.
    shown = islice(
        (pair for pair in ranked if not is_offensive_guess(pair[0])), WRONG_GUESSES_SHOWN
    )
    # Rounded down, so that 100% means everybody.
    percent = 100 * solved // len(games)
    average = _average_guesses(games)
    sentence = f"Found in {solved:,} of {counted(len(games), 'game')}."
    if average:
        sentence += f" It took {average} guesses on average."
    return WordResult(word, len(games), solved, percent, average, list(shown), sentence)


def _average_guesses(games: list[Played]) -> float | None:
    counts = [len(game.guesses) for game in games if game.won]
    return round(sum(counts) / len(counts), 1) if counts else None
