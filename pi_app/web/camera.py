"""The camera's page and its routes, all for refs only."""

from __future__ import annotations

from typing import cast

from flask import Blueprint, Response, abort, current_app, request
from msgspec import Struct

from pi_app.games.attunement.game import GAME
from pi_app.games.interface import Refusal, Role
from pi_app.vision.switch import CameraSwitch
from pi_app.web.access import allow
from pi_app.web.replies import body, json_reply, page
from pi_app.web.server import LARGEST_UPLOAD
from pi_app.web.site import site

EXTENSION = "wondertable.camera"
PREVIEW_WIDTH = 1280

blueprint = Blueprint("camera", __name__)


class Lesson(Struct, forbid_unknown_fields=True):
    stickers: dict[str, str | None]


class Forgetting(Struct, forbid_unknown_fields=True):
    concept: str | None = None


def _switch() -> CameraSwitch:
    return cast(CameraSwitch, current_app.extensions[EXTENSION])


@blueprint.get("/ref/camera")
@allow(Role.REF)
def camera_page() -> str:
    return page("Camera", "ref/camera/page.js", "ref/camera/camera.css", hasSource=bool(_switch().source))


@blueprint.get("/api/camera")
@allow(Role.REF)
def view() -> Response:
    seen, state = _switch().on().view(), site().table.snapshot.state(GAME)
    return json_reply({"camera": seen, "attunements": state.attunements, "concepts": state.printed.concepts})


@blueprint.get("/api/camera/frame.jpg")
@allow(Role.REF)
def frame() -> Response:
    return _newest_frame(quality=92)


@blueprint.get("/api/camera/preview.jpg")
@allow(Role.REF)
def preview() -> Response:
    return _newest_frame(quality=70, width=PREVIEW_WIDTH)


@blueprint.get("/api/camera/evidence/<sighting>.jpg")
@allow(Role.REF)
def evidence(sighting: str) -> Response:
    picture = _switch().evidence(sighting) or abort(404, "There is no picture of that sighting.")
    return Response(picture, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


@blueprint.post("/api/camera/photo")
@allow(Role.REF)
def photo() -> Response:
    request.max_content_length = LARGEST_UPLOAD
    _switch().on().upload(request.get_data())
    return view()


@blueprint.post("/api/camera/teach")
@allow(Role.REF)
def teach() -> Response:
    board = site().table.snapshot.state(GAME).printed
    stickers = {
        board.city_names.find(city): board.concept_names.find(concept) if concept else None
        for city, concept in body(Lesson).stickers.items()
    }
    if not any(stickers.values()):
        raise Refusal("no_stickers", "Name at least one city and the sticker on it.")
    _switch().on().teach(stickers)
    return view()


@blueprint.post("/api/camera/forget")
@allow(Role.REF)
def forget() -> Response:
    concept, board = body(Forgetting).concept, site().table.snapshot.state(GAME).printed
    _switch().on().unteach(None if concept is None else board.concept_names.find(concept))
    return view()


@blueprint.post("/api/camera/restart")
@allow(Role.REF)
def restart() -> Response:
    _switch().on().feed.restart()
    return view()


def _newest_frame(quality: int, width: int | None = None) -> Response:
    camera = _switch().camera
    newest = (camera and camera.feed.newest) or abort(404, "The camera has no picture yet.")
    return Response(newest.jpeg(quality, width), mimetype="image/jpeg")
