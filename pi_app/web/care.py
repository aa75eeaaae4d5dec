"""The page for looking after a table: pre-flight checks, backups, events and settings.

It needs no game, so it is also what a table that cannot start serves.
"""

from __future__ import annotations

import io
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from flask import Blueprint, Flask, Response, current_app, request, send_file
from msgspec import Struct
from werkzeug.exceptions import NotFound

from pi_app.games.interface import Role
from pi_app.health import Health
from pi_app.keeping import swap
from pi_app.keeping.backup import write_backup
from pi_app.keeping.settings_file import SettingsFile, Values
from pi_app.keeping.shelves import Shelf
from pi_app.problem import Problem
from pi_app.web.access import allow
from pi_app.web.keys import change_staff_keys, load_keys
from pi_app.web.replies import body, json_reply, page
from pi_app.web.server import LARGEST_UPLOAD
from pi_app.web.signin import sign_in
from pi_app.web.site import Tool, gate

PATH = "/ref/care"
TOOL = Tool("Checks, backups and settings", PATH, "Pre-flight, a new event, a restore, the devices")

blueprint = Blueprint("care", __name__)


@dataclass(frozen=True)
class Care:
    """`restart(staged)` starts the table again, on the staged game if there is one.

    `run` differs after each restart, and `problem` is why the table is not running, if it is not.
    """

    data: Path
    settings: SettingsFile
    checks: Callable[[], list[Health]]
    bundle: Callable[[], bytes]
    shelves: Callable[[], list[Shelf]]
    stage_new_event: Callable[[], Path]
    restart: Callable[[Path | None], None]
    run: str
    problem: str | None = None


class Chosen(Struct, forbid_unknown_fields=True):
    backup: str


class Edit(Struct, forbid_unknown_fields=True):
    """Some keys to change or, for a file that does not parse, its whole text."""

    changes: dict[str, dict[str, str | float | bool | list[str]]] = {}
    text: str | None = None


def install(app: Flask, care: Care) -> None:
    app.extensions[PATH] = care
    app.register_blueprint(blueprint)


def _care() -> Care:
    return cast(Care, current_app.extensions[PATH])


@blueprint.get(PATH)
@allow(Role.REF)
def care_page() -> str:
    return page("Checks, backups and settings", "ref/care/care.js", "ref/care/care.css")


@blueprint.get("/api/checks")
@allow(Role.REF)
def checks() -> Response:
    care = _care()
    return json_reply({"checks": care.checks(), "problem": care.problem, "run": care.run})


@blueprint.get("/api/diagnostics.zip")
@allow(Role.REF)
def diagnostics() -> Response:
    return _download(_care().bundle(), "wondertable-diagnostics.zip")


@blueprint.get("/api/backup.zip")
@allow(Role.REF)
def backup_now() -> Response:
    with tempfile.TemporaryDirectory() as scratch:
        manifest = write_backup(_care().data, path := Path(scratch) / "backup.zip")
        return _download(path.read_bytes(), f"wondertable-at-command-{manifest.commands}.zip")


@blueprint.get(f"{PATH}/backups")
@allow(Role.REF)
def backups() -> Response:
    return json_reply([shelved for shelf in _care().shelves() for shelved in shelf.listed()])


@blueprint.get(f"{PATH}/backups/<backup>")
@allow(Role.REF)
def shelved_backup(backup: str) -> Response:
    return _download(_find(backup).read_bytes(), f"wondertable-{backup}.zip")


@blueprint.post(f"{PATH}/restore")
@allow(Role.REF)
def restore() -> Response:
    return _restart(swap.stage_backup(_care().data, _find(body(Chosen).backup)))


@blueprint.post(f"{PATH}/upload")
@allow(Role.REF)
def restore_upload() -> Response:
    request.max_content_length = LARGEST_UPLOAD
    return _restart(swap.stage_backup(_care().data, io.BytesIO(request.get_data())))


@blueprint.post(f"{PATH}/new-event")
@allow(Role.REF)
def new_event() -> Response:
    return _restart(_care().stage_new_event())


@blueprint.get(f"{PATH}/settings")
@allow(Role.REF)
def settings() -> Response:
    file = _care().settings
    shown: dict[str, Any]
    try:
        shown = {"values": file.values()}
    except Problem as problem:
        shown = {"text": file.path.read_text(errors="replace"), "problem": str(problem)}
    return json_reply(shown)


@blueprint.post(f"{PATH}/settings")
@allow(Role.REF)
def change_settings() -> Response:
    edit = body(Edit)
    if edit.text is None:
        _care().settings.change(cast(Values, edit.changes))
    else:
        _care().settings.rewrite(edit.text)
    return _restart(None)


@blueprint.post(f"{PATH}/keys")
@allow(Role.REF)
def change_keys() -> Response:
    """Everyone else must sign in again. This ref stays in, and passes the new codes on."""
    given_by_environment = gate().keys.tokens["ref"] != load_keys(_care().data).tokens["ref"]
    if given_by_environment:
        raise Problem("The refs' token is set by WONDERTABLE_REF_TOKEN. Change it there, and restart the table.")
    return sign_in(_restart(None), "ref", change_staff_keys(_care().data).tokens["ref"])


def _find(backup: str) -> Path:
    for shelf in _care().shelves():
        for path in shelf.backups():
            if shelf.id_of(path) == backup:
                return path
    raise NotFound("That backup is no longer there. Is its stick plugged in?")


def _download(data: bytes, name: str) -> Response:
    return send_file(io.BytesIO(data), as_attachment=True, download_name=name)


def _restart(staged: Path | None) -> Response:
    care, response = _care(), json_reply({"restarting": True})
    response.call_on_close(lambda: care.restart(staged))
    return response
