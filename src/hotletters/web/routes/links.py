"""Links to a challenge, a word list or homework."""

import asyncio
import io
from contextlib import nullcontext

import segno
from starlette.responses import Response

from hotletters.play.lessons import homework, links, teachers
from hotletters.play.lessons.links import LinkPlan
from hotletters.web.exchange import Body
from hotletters.web.routes.planning import Planned, list_in, storing
from hotletters.web.site import Visit, route
from hotletters.web.views import View

_WORDS_SHOWN = 100


class ChangedLink(Planned):
    daily: bool | None = None


class NewLink(ChangedLink):
    word: str | None = None
    homework: bool = False


class Name(Body):
    name: str | None = None


async def create(visit: Visit) -> View:
    asked = await visit.body(NewLink, visit.site.limits.list_body)
    own = await list_in(visit, asked)
    plan = LinkPlan(asked.word, own, asked.daily, asked.tries, asked.mode)
    with storing(visit, own):
        lesson = links.create(visit.player, plan, asked.wishes(), homework=asked.homework)
    return {
        "id": lesson.id,
        "url": visit.url(f"link/{lesson.id}"),
        "words": len(own.words) if own else 1,
        "first_words": own.words[:_WORDS_SHOWN] if own else (),
        "skipped": own.report() if own else [],
        "title": lesson.title,
    }


async def edit(visit: Visit) -> View:
    teachers.owned(visit.player, visit.id)
    asked = await visit.body(ChangedLink, visit.site.limits.list_body)
    own = await list_in(visit, asked)
    plan = LinkPlan(own=own, daily=asked.daily, tries=asked.tries, mode=asked.mode)
    with storing(visit, own) if own else nullcontext():
        links.edit(visit.player, visit.id, plan, asked.wishes())
    return await look(visit)


async def look(visit: Visit) -> View:
    lesson = links.lesson_of(visit.site.database, links.load(visit.site.database, visit.id))
    return {
        "title": lesson.title if lesson else None,
        "id": visit.id,
        "url": visit.url(f"link/{visit.id}"),
        "homework": homework.progress(visit.player, visit.id),
    }


async def join(visit: Visit) -> View:
    homework.join(visit.player, visit.id, (await visit.body(Name)).name or "")
    return await look(visit)


async def rejoin(visit: Visit) -> View:
    homework.take_offered(visit.player, visit.id)
    return await look(visit)


async def leave(visit: Visit) -> View:
    homework.leave(visit.player, visit.id)
    return await look(visit)


async def link_qr_code(visit: Visit) -> Response:
    links.load(visit.site.database, visit.id)
    return await qr_code(visit.url(f"link/{visit.id}"))


async def qr_code(url: str) -> Response:
    picture, code = io.BytesIO(), await asyncio.to_thread(segno.make_qr, url, error="m")
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


ROUTES = [
    route("POST", "/links", create),
    route("GET", "/links/{id}", look),
    route("POST", "/links/{id}/edit", edit),
    route("POST", "/links/{id}/join", join),
    route("POST", "/links/{id}/rejoin", rejoin),
    route("POST", "/links/{id}/leave", leave),
    route("GET", "/links/{id}/qr.svg", link_qr_code),
]
