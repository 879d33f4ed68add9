"""The teacher's page, and what a teacher does with any link or race."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict
from datetime import datetime
from functools import partial

from starlette.responses import Response
from starlette.routing import Route

from hotletters.common.spreadsheets import csv_bytes
from hotletters.play.lessons import keeping, links, managing, pupils, results, teachers
from hotletters.play.lessons.teachers import Lesson
from hotletters.web.exchange import Body
from hotletters.web.routes.planning import storing
from hotletters.web.routes.races import announce, race_named
from hotletters.web.site import Visit, route
from hotletters.web.views import View

Handler = Callable[[Visit, Lesson], Awaitable[object]]


class SecretWanted(Body):
    renew: bool = False


class Secret(Body):
    secret: str


class NewName(Body):
    name: str


class NewDevice(Body):
    device: str


async def page(visit: Visit) -> View:
    return {
        "lessons": [_entry(visit, entry) for entry in managing.entries(visit.player)],
        "guest": teachers.is_guest(visit.player),
        "notice": keeping.TEACHER_NOTICE,
    }


async def secret_address(visit: Visit) -> View:
    secret = teachers.secret(visit.player, renew=(await visit.body(SecretWanted)).renew)
    return {"url": visit.url(f"teacher/{secret}")}


async def open_page(visit: Visit) -> View:
    teachers.open_page(visit.player, (await visit.body(Secret)).secret)
    return await page(visit)


async def close_page(visit: Visit) -> View:
    teachers.close_page(visit.player)
    return await page(visit)


async def settings(visit: Visit, lesson: Lesson) -> View:
    return managing.settings(visit.site.database, lesson)


async def show_results(visit: Visit, lesson: Lesson) -> View:
    database = visit.site.database
    found = results.results_of(database, lesson)
    entry = _entry(visit, managing.entry(database, lesson))
    return entry | asdict(found) | {"missed": found.missed}


async def pupils_as_csv(visit: Visit, lesson: Lesson) -> Response:
    found = results.results_of(visit.site.database, lesson)
    return _download("results.csv", results.pupil_table(found))


async def words_as_csv(visit: Visit, lesson: Lesson) -> Response:
    found = results.results_of(visit.site.database, lesson)
    return _download("words.csv", results.word_table(found))


async def link_to_missed(visit: Visit, lesson: Lesson) -> View:
    plan, wishes = results.link_to_missed(visit.player, lesson)
    with storing(visit, plan.own):
        made = links.create(visit.player, plan, wishes, homework=lesson.kind != "link")
    return _entry(visit, managing.entry(visit.site.database, made))


async def delete(visit: Visit, lesson: Lesson) -> View:
    managing.delete(visit.player, lesson)
    announce(visit.site, lesson.id)
    return {}


async def forget(visit: Visit, lesson: Lesson) -> View:
    return _changed(visit, lesson, partial(keeping.forget_players, visit.site.database, lesson))


async def rename(visit: Visit, lesson: Lesson) -> View:
    name = (await visit.body(NewName)).name
    return _changed(
        visit, lesson, partial(pupils.rename, visit.player, lesson, _pupil(visit), name)
    )


async def move(visit: Visit, lesson: Lesson) -> View:
    device = (await visit.body(NewDevice)).device
    return _changed(
        visit, lesson, partial(pupils.offer, visit.player, lesson, _pupil(visit), device)
    )


async def remove(visit: Visit, lesson: Lesson) -> View:
    return _changed(visit, lesson, partial(pupils.remove, visit.player, lesson, _pupil(visit)))


def _changed(visit: Visit, lesson: Lesson, change: Callable[[], None]) -> View:
    managing.change_pupils(visit.player, lesson, change)
    announce(visit.site, lesson.id)
    return {}


def _pupil(visit: Visit) -> str:
    return str(visit.request.path_params["pupil"])


def _entry(visit: Visit, entry: managing.Entry) -> View:
    lesson = entry.lesson
    noun = "race" if lesson.kind == "race" else "link"
    return {
        "kind": lesson.kind,
        "key": entry.key,
        "path": f"{noun}s/{entry.key}",
        "url": visit.url(f"{noun}/{entry.key}"),
        "title": lesson.title,
        "summary": entry.summary,
        "created": datetime.fromtimestamp(lesson.created, visit.player.now().tzinfo).date(),
    }


def _download(name: str, rows: list[Sequence[object]]) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(csv_bytes(rows), headers=headers, media_type="text/csv")


def _for_owner(method: str, path: str, handler: Handler) -> list[Route]:
    """The same route under a race and under a link, for their teacher alone."""

    async def of_race(visit: Visit) -> object:
        return await handler(visit, teachers.owned(visit.player, race_named(visit).id))

    async def of_link(visit: Visit) -> object:
        link = links.load(visit.site.database, visit.id)
        return await handler(visit, teachers.owned(visit.player, link.id))

    return [
        route(method, f"/races/{{id}}/{path}", of_race),
        route(method, f"/links/{{id}}/{path}", of_link),
    ]


ROUTES = [
    route("GET", "/teacher", page),
    route("POST", "/teacher/secret", secret_address),
    route("POST", "/teacher/open", open_page),
    route("POST", "/teacher/close", close_page),
    *_for_owner("GET", "settings", settings),
    *_for_owner("GET", "results", show_results),
    *_for_owner("GET", "results.csv", pupils_as_csv),
    *_for_owner("GET", "words.csv", words_as_csv),
    *_for_owner("POST", "missed", link_to_missed),
    *_for_owner("POST", "forget", forget),
    *_for_owner("POST", "delete", delete),
    *_for_owner("POST", "pupils/{pupil}/rename", rename),
    *_for_owner("POST", "pupils/{pupil}/move", move),
    *_for_owner("POST", "pupils/{pupil}/remove", remove),
]
