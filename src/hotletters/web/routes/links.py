"""Making challenge and word-list links."""

import asyncio
import io

import segno
from starlette.responses import Response

from hotletters.common.errors import BadInput
from hotletters.play import links
from hotletters.play.setup import Setup
from hotletters.rules.modes import Mode
from hotletters.web.exchange import Body
from hotletters.web.limits import Refusal
from hotletters.web.site import Visit, route
from hotletters.web.views import View
from hotletters.words.own import OwnList, parse_list

_WORDS_SHOWN = 100


class Wanted(Body):
    word: str | None = None
    list: str | None = None
    daily: bool = False
    tries: int | None = None
    mode: Mode | None = None


async def create(visit: Visit) -> View:
    limits = visit.site.limits
    asked = await visit.body(Wanted, limits.list_body)
    if (asked.word is None) == (asked.list is None):
        raise BadInput("A link needs either a word or a list.")
    own = OwnList(()) if asked.list is None else await asyncio.to_thread(parse_list, asked.list)
    if len(own.words) > limits.list_words:
        raise Refusal(413, f"The list is too long: the limit is {limits.list_words:,} words.")
    random = bool(own.words) and not asked.daily
    setup = Setup(random=random, word=asked.word, tries=asked.tries, mode=asked.mode)
    link_id = links.create(visit.site.database, setup.with_list(own))
    return {
        "id": link_id,
        "url": visit.url(f"link/{link_id}"),
        "words": len(own.words) or 1,
        "first_words": own.words[:_WORDS_SHOWN],
        "skipped": own.report(),
    }


async def link_qr_code(visit: Visit) -> Response:
    links.setup_of(visit.site.database, visit.id)
    return await qr_code(visit.url(f"link/{visit.id}"))


async def qr_code(url: str) -> Response:
    picture, code = io.BytesIO(), await asyncio.to_thread(segno.make_qr, url, error="m")
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


ROUTES = [route("POST", "/links", create), route("GET", "/links/{id}/qr.svg", link_qr_code)]
