"""Making a race, joining it, and running its rounds. Each step is stored before it is returned."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hotletters.common.errors import BadInput
from hotletters.common.phrases import counted
from hotletters.play import classic
from hotletters.play.lessons import keeping, pupils, teachers
from hotletters.play.lessons.pupils import Pupil
from hotletters.play.lessons.teachers import Lesson, NotAllowed, Wishes
from hotletters.play.player import NotFound, OutOfTurn, Player
from hotletters.play.setup import Setup
from hotletters.rules.classic import DEFAULT_TRIES, Game
from hotletters.rules.modes import Mode
from hotletters.rules.race import Clock, points
from hotletters.store import lessons, lists, races
from hotletters.store import pupils as places
from hotletters.store.database import Database
from hotletters.store.races import Race as Race
from hotletters.store.races import Ranking as Ranking
from hotletters.words import english
from hotletters.words.own_list import OwnList

ROUNDS = range(1, 51)
DEFAULT_ROUNDS = 5
SECONDS = range(5, 3601)
CODE_DIGITS = 6


class NoSuchRace(NotFound):
    """The code is not that of a race."""


@dataclass(frozen=True)
class RacePlan:
    """How a race is played. `None` leaves the default, or what was there."""

    own: OwnList | None = None
    length: int | None = None
    """Of our own words. Giving it, or `easy`, takes the place of an earlier list."""
    easy: bool | None = None
    rounds: int | None = None
    tries: int | None = None
    mode: Mode | None = None
    seconds: int | None = None
    """0 for no time limit."""
    ranking: Ranking | None = None
    locked: bool | None = None

    @property
    def changes_words(self) -> bool:
        return any(wish is not None for wish in (self.own, self.length, self.easy, self.rounds))


def create(player: Player, plan: RacePlan, wishes: Wishes) -> Race:
    with player.database.transaction():
        lesson = teachers.new_lesson(player, "race", "Word race")
        race = Race(
            id=lesson.id,
            code=_unused_code(player),
            own_list=None,
            length=english.DEFAULT_LENGTH,
            easy=False,
            answers=(),
            tries=DEFAULT_TRIES,
            mode=Mode.NORMAL,
            seconds=None,
            ranking="shown",
        )
        return _planned(player, teachers.with_wishes(lesson, wishes), race, plan)


def edit(player: Player, code: str, plan: RacePlan, wishes: Wishes) -> Race:
    """Change a race. A new time limit counts from the next round."""
    with player.database.transaction():
        race = load(player.database, code)
        lesson = teachers.with_wishes(teachers.owned(player, race.id), wishes)
        same_rules = plan.tries in (None, race.tries) and plan.mode in (None, race.mode)
        if race.state != "lobby" and (plan.changes_words or not same_rules):
            raise OutOfTurn("This race has begun, so its words, tries and mode stay as they are.")
        return _planned(player, lesson, race, plan)


def load(database: Database, code: str) -> Race:
    race = races.with_code(database, code)
    if race is None:
        raise NoSuchRace("No race has this code. Check it against the teacher's screen.")
    return race


def of_lesson(database: Database, lesson_id: str) -> Race:
    race = races.load(database, lesson_id)
    assert race is not None
    return race


def lesson_of(database: Database, race: Race) -> Lesson:
    lesson = lessons.load(database, race.id)
    assert lesson is not None
    return lesson


def join(player: Player, code: str, name: str) -> Race:
    """Take a place in a race, and the word of the round in play."""
    with player.database.transaction():
        race = load(player.database, code)
        lesson = lesson_of(player.database, race)
        if teachers.owns(player, lesson):
            raise NotAllowed("You run this race. To play too, join from a private window.")
        if race.state == "finished" and not pupils.place_of(player, lesson):
            raise OutOfTurn("This race is over.")
        pupil = pupils.join(player, lesson, name, locked=race.locked)
        if race.in_round and game_of(player, race, pupil) is None:
            _deal(player, race, pupil)
    return race


def take_offered(player: Player, code: str) -> Race:
    """Take the place that the teacher has moved to this device, even in a locked race."""
    with player.database.transaction():
        race = load(player.database, code)
        pupils.take_offered(player, lesson_of(player.database, race))
    return race


def game_of(player: Player, race: Race, pupil: Pupil) -> classic.SavedGame | None:
    """A pupil's game of the latest round, unless they came after it."""
    try:
        return classic.load(pupils.as_pupil(player, pupil), pupils.game_id(pupil, race.round))
    except NotFound:
        return None


Step = Callable[[Player, Race], Race]


def run(player: Player, code: str, step: Step, round: int | None = None) -> Race:
    """Take one of the teacher's steps.

    With `round`, only while that is the latest round, so that a request sent twice does no more.
    """
    with player.database.transaction():
        race = load(player.database, code)
        keeping.mark_used(player, teachers.owned(player, race.id))
        return _saved(player, step(player, race)) if round in (None, race.round) else race


def start_round(player: Player, race: Race) -> Race:
    if race.in_round:
        return race
    if race.state == "finished":
        raise OutOfTurn("This race is over. Reuse it to play again.")
    clock = Clock(race.seconds).started(player.now().timestamp())
    race = replace(race, round=race.round + 1, state="playing", clock=clock)
    for pupil in places.of_lesson(player.database, race.id):
        _deal(player, race, pupil)
    return race


def pause(player: Player, race: Race) -> Race:
    if race.state != "playing":
        return race
    return replace(race, state="paused", clock=race.clock.stopped(player.now().timestamp()))


def resume(player: Player, race: Race) -> Race:
    if race.state != "paused":
        return race
    return replace(race, state="playing", clock=race.clock.started(player.now().timestamp()))


def allow_seconds(player: Player, race: Race, seconds: int) -> Race:
    """Raise the whole time of the round in play to `seconds`."""
    if not race.in_round or race.clock.allowed is None:
        raise OutOfTurn("No timed round is in play, so there is no time to add to.")
    allowed = max(race.clock.allowed, _checked_seconds(seconds))
    return replace(race, clock=replace(race.clock, allowed=allowed))


def end_round(player: Player, race: Race) -> Race:
    """Close every game of the round, which lets its word be shown."""
    if not race.in_round:
        return race
    for pupil in places.of_lesson(player.database, race.id):
        if pupil.done < race.round:
            classic.give_up(pupils.as_pupil(player, pupil), pupils.game_id(pupil, race.round))
            places.save(player.database, pupil._replace(done=race.round, gained=0))
    ended = replace(race, state="revealed", clock=race.clock.stopped(player.now().timestamp()))
    return replace(ended, state="finished") if race.round == len(race.answers) else ended


def finish(player: Player, race: Race) -> Race:
    """End the race with the latest round."""
    if race.state == "lobby":
        raise OutOfTurn("This race has not begun.")
    return replace(end_round(player, race), state="finished")


def after_leaving(player: Player, race: Race) -> Race:
    """The race once pupils were removed: it waits for them no longer."""
    anyone_left = places.count(player.database, race.id)
    return _ended_if_all_done(player, race) if anyone_left else race


def record_move(player: Player, race: Race, pupil: Pupil, game: Game) -> Race:
    """Note a pupil's move in the round in play. The last pupil to finish ends the round."""
    now = player.now().timestamp()
    pupil = pupil._replace(active=now)
    if game.over:
        gained = points(game, race.clock, now)
        pupil = pupil._replace(done=race.round, gained=gained, points=pupil.points + gained)
    places.save(player.database, pupil)
    after = _ended_if_all_done(player, race) if game.over else race
    return race if after is race else _saved(player, after)


def keep_time(player: Player) -> list[Race]:
    """Keep the clocks of all timed rounds. Returns the races whose time has just run out."""
    ended = []
    for race in races.against_the_clock(player.database):
        now = player.now().timestamp()
        with player.database.transaction():
            if race.clock.left(now):
                races.save(player.database, replace(race, clock=race.clock.started(now)))
            else:
                ended.append(_saved(player, end_round(player, race)))
    return ended


def _ended_if_all_done(player: Player, race: Race) -> Race:
    waiting = places.anyone_playing(player.database, race.id, race.round)
    return race if waiting else end_round(player, race)


def _deal(player: Player, race: Race, pupil: Pupil) -> None:
    game = Game(race.answers[race.round - 1], race.tries, race.mode)
    pupils.deal(player, pupil, race.round, game, race.own_list, race.easy)


def _saved(player: Player, race: Race) -> Race:
    race = replace(race, revision=race.revision + 1)
    races.save(player.database, race)
    return race


def _planned(player: Player, lesson: Lesson, race: Race, plan: RacePlan) -> Race:
    Setup(tries=plan.tries)
    _, digest = keeping.store(player, lesson, plan.own)
    if plan.changes_words or not race.answers:
        race = _with_answers(player, race, plan, digest)
    if plan.seconds is not None:
        race = replace(race, seconds=_checked_seconds(plan.seconds) if plan.seconds else None)
    changed = replace(
        race,
        tries=plan.tries or race.tries,
        mode=plan.mode or race.mode,
        ranking=plan.ranking or race.ranking,
        locked=race.locked if plan.locked is None else plan.locked,
    )
    return _saved(player, changed)


def _with_answers(player: Player, race: Race, plan: RacePlan, digest: str | None) -> Race:
    """Draw the answers at random, since pupils may know the order of a list."""
    if plan.rounds is not None and plan.rounds not in ROUNDS:
        raise BadInput(f"A race has {ROUNDS[0]} to {ROUNDS[-1]} rounds, not {plan.rounds}.")
    if digest and (plan.length is not None or plan.easy):
        raise BadInput("A length and the easy tier are for our words, not for your own list.")
    if digest:
        race = replace(race, own_list=digest, length=None, easy=False)
    elif plan.length is not None or plan.easy is not None:
        length = plan.length if plan.length is not None else race.length or english.DEFAULT_LENGTH
        easy = race.easy if plan.easy is None else plan.easy
        race = replace(race, own_list=None, length=length, easy=easy)
    if race.own_list:
        words = lists.load(player.database, race.own_list).words
        rounds = plan.rounds or min(len(words), ROUNDS[-1])
    else:
        assert race.length is not None
        words = english.answers(race.length, race.easy)
        rounds = plan.rounds or len(race.answers) or DEFAULT_ROUNDS
    if rounds > len(words):
        raise BadInput(f"The list has {counted(len(words), 'word')}, too few for {rounds} rounds.")
    return replace(race, answers=tuple(player.chance.sample(words, rounds)))


def _checked_seconds(seconds: int) -> int:
    if seconds not in SECONDS:
        raise BadInput(f"A round lasts {SECONDS[0]} to {SECONDS[-1]:,} seconds, not {seconds:,}.")
    return seconds


def _unused_code(player: Player) -> str:
    """Digits, since they are on every keyboard and spell nothing."""
    while True:
        code = str(player.chance.randrange(10 ** (CODE_DIGITS - 1), 10**CODE_DIGITS))
        if races.with_code(player.database, code) is None:
            return code
