"""Races: making one, joining it, running it and following it."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial

from starlette.responses import Response

from hotletters.play.lessons import pupils, races, teachers
from hotletters.play.lessons.races import NoSuchRace, Race, RacePlan, Ranking
from hotletters.play.lessons.teachers import NotAllowed
from hotletters.web import race_views
from hotletters.web.events import Events
from hotletters.web.exchange import Body
from hotletters.web.routes.links import Name, qr_code
from hotletters.web.routes.planning import Planned, list_in, storing
from hotletters.web.site import Site, Visit, route
from hotletters.web.views import View


class PlannedRace(Planned):
    length: int | None = None
    easy: bool | None = None
    rounds: int | None = None
    seconds: int | None = None
    ranking: Ranking | None = None
    locked: bool | None = None


class AtRound(Body):
    round: int | None = None


class MoreTime(AtRound, kw_only=True):
    seconds: int


def announce(site: Site, race_id: str, *, to_pupils: bool = True) -> None:
    """Wake a race's streams. A pupil's move is for the projector alone."""
    site.watchers.notify(f"{race_id}/teacher")
    if to_pupils:
        site.watchers.notify(f"{race_id}/pupils")


def race_named(visit: Visit) -> Race:
    """The race with the path's code. Whoever has tried too many wrong codes is told of none."""
    site, player = visit.site, visit.player
    try:
        race = races.load(site.database, visit.id)
    except NoSuchRace:
        # A code that is tried again tells nothing, as when a whole class asks for a deleted race.
        if (code := visit.id[: races.CODE_DIGITS + 1]) not in site.known_wrong_codes:
            site.wrong_codes.spend(player.name)
            site.address_wrong_codes.spend(visit.request.scope["address"])
            site.known_wrong_codes.append(code)
        raise
    lesson = races.lesson_of(site.database, race)
    if not (pupils.place_of(player, lesson) or teachers.owns(player, lesson)):
        site.wrong_codes.check(player.name)
        site.address_wrong_codes.check(visit.request.scope["address"])
    return race


async def create(visit: Visit) -> View:
    asked = await visit.body(PlannedRace, visit.site.limits.list_body)
    plan = await _plan(visit, asked)
    with storing(visit, plan.own):
        return _view(visit, races.create(visit.player, plan, asked.wishes()))


async def edit(visit: Visit) -> View:
    teachers.owned(visit.player, race_named(visit).id)
    asked = await visit.body(PlannedRace, visit.site.limits.list_body)
    plan = await _plan(visit, asked)
    with storing(visit, plan.own) if plan.own else nullcontext():
        race = races.edit(visit.player, visit.id, plan, asked.wishes())
    announce(visit.site, race.id)
    return _view(visit, race)


async def look(visit: Visit) -> View:
    return _view(visit, race_named(visit))


async def join(visit: Visit) -> View:
    name = (await visit.body(Name)).name
    race = races.join(visit.player, race_named(visit).code, name or "")
    announce(visit.site, race.id, to_pupils=False)
    return _view(visit, race)


async def rejoin(visit: Visit) -> View:
    race = races.take_offered(visit.player, race_named(visit).code)
    announce(visit.site, race.id)
    return _view(visit, race)


async def add_time(visit: Visit) -> View:
    asked = await visit.body(MoreTime)
    return _run(visit, partial(races.allow_seconds, seconds=asked.seconds), asked.round)


def _taking(step: races.Step) -> Callable[[Visit], Awaitable[View]]:
    async def take_step(visit: Visit) -> View:
        return _run(visit, step, (await visit.body(AtRound)).round)

    return take_step


def _run(visit: Visit, step: races.Step, round: int | None) -> View:
    race = races.run(visit.player, race_named(visit).code, step, round)
    announce(visit.site, race.id)
    return _view(visit, race)


async def race_qr_code(visit: Visit) -> Response:
    return await qr_code(visit.url(f"race/{race_named(visit).code}"))


async def watch(visit: Visit) -> Response:
    race = race_named(visit)
    lesson = races.lesson_of(visit.site.database, race)
    if teachers.owns(visit.player, lesson):
        return Events(visit, f"{race.id}/teacher", _Projector(visit).look)
    if pupils.place_of(visit.player, lesson) is None:
        raise NotAllowed("Join the race first.")
    return Events(visit, f"{race.id}/pupils", partial(_pupils_event, visit))


def _pupils_event(visit: Visit) -> View:
    view = _view(visit, races.load(visit.site.database, visit.id))
    if view["role"] != "pupil":
        raise NotAllowed("You are no longer in this race.")
    return view


class _Projector:
    """Gives the whole race when the race itself has changed, and otherwise only pupils' news."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._revision: int | None = None
        self._change = 0

    def look(self) -> View:
        player = self._visit.player
        race = races.load(player.database, self._visit.id)
        if race.revision == self._revision:
            changed = pupils.changed_after(player, race.id, self._change)
            self._change = changed[-1].change if changed else self._change
            return race_views.news(player, race, changed)
        teachers.owned(player, race.id)
        self._revision = race.revision
        self._change = max((pupil.change for pupil in pupils.everyone(player, race.id)), default=0)
        return _view(self._visit, race)


async def _plan(visit: Visit, asked: PlannedRace) -> RacePlan:
    return RacePlan(
        own=await list_in(visit, asked),
        length=asked.length,
        easy=asked.easy,
        rounds=asked.rounds,
        tries=asked.tries,
        mode=asked.mode,
        seconds=asked.seconds,
        ranking=asked.ranking,
        locked=asked.locked,
    )


def _view(visit: Visit, race: Race) -> View:
    player = visit.player
    lesson = races.lesson_of(player.database, race)
    if teachers.owns(player, lesson):
        links = {"url": visit.url(f"race/{race.code}"), "join_url": visit.url("join")}
        return (
            race_views.for_teacher(player, race, lesson, pupils.everyone(player, race.id)) | links
        )
    if pupil := pupils.place_of(player, lesson):
        return race_views.for_pupil(player, race, lesson, pupil)
    return race_views.for_visitor(player, race, lesson)


ROUTES = [
    route("GET", "/races/{id}", look),
    route("GET", "/races/{id}/events", watch),
    route("POST", "/races/{id}/join", join),
    route("POST", "/races/{id}/rejoin", rejoin),
    route("POST", "/races", create),
    route("POST", "/races/{id}/start", _taking(races.start_round)),
    route("POST", "/races/{id}/pause", _taking(races.pause)),
    route("POST", "/races/{id}/resume", _taking(races.resume)),
    route("POST", "/races/{id}/time", add_time),
    route("POST", "/races/{id}/end", _taking(races.end_round)),
    route("POST", "/races/{id}/finish", _taking(races.finish)),
    route("POST", "/races/{id}/edit", edit),
    route("GET", "/races/{id}/qr.svg", race_qr_code),
]
