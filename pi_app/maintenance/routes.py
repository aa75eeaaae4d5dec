"""The page for looking after a table: pre-flight checks, backups, events and settings."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import cast

from flask import Response, abort, redirect, request
from msgspec import Struct
from werkzeug.wrappers import Response as AnyResponse

from pi_app.base.errors import Problem
from pi_app.base.health import Health
from pi_app.games.interface import Role
from pi_app.maintenance.backups import BackupListing
from pi_app.maintenance.damage import Loss
from pi_app.maintenance.operations import Maintenance
from pi_app.maintenance.settings_file import Values
from pi_app.web.access import LARGEST_UPLOAD, Access
from pi_app.web.keys import change_staff_keys, load_keys
from pi_app.web.routing import Tool, body, download, get, json_reply, page, post
from pi_app.web.signin import sign_in

TOOL = Tool("Checks, backups and settings", "/ref/care", "Pre-flight, a new event, a restore, the devices", "setup")
ZIP = "application/zip"


class ChecksDocument(Struct, frozen=True):
    checks: list[Health]
    problem: str | None
    run: str


class LossDocument(Struct, frozen=True):
    loss: Loss | None
    best_backup: BackupListing | None


class SettingsDocument(Struct, frozen=True, omit_defaults=True):
    """The settings' `values` or, if the file has a `problem`, its whole `text`."""

    values: Values | None = None
    text: str | None = None
    problem: str | None = None


class BackupChoice(Struct, forbid_unknown_fields=True):
    backup: str


class SettingsEdit(Struct, forbid_unknown_fields=True):
    """Some keys to change or, for a file that does not parse, its whole text."""

    changes: dict[str, dict[str, str | int | float | bool | list[str]]] = {}
    text: str | None = None


@dataclass
class MaintenanceRoutes:
    maintenance: Maintenance
    access: Access

    @get(TOOL.href, Role.REF)
    def maintenance_page(self) -> str:
        return page(TOOL.title, "ref/care/care.js", "ref/care/care.css")

    @get("/api/checks", Role.REF)
    def checks(self) -> Response:
        maintenance = self.maintenance
        return json_reply(ChecksDocument(maintenance.checks.all(), maintenance.problem, maintenance.run))

    @get("/api/diagnostics.zip", Role.REF)
    def diagnostics(self) -> Response:
        return download("wondertable-diagnostics.zip", self.maintenance.diagnostics(), ZIP)

    @get("/api/backup.zip", Role.REF)
    def backup_now(self) -> Response:
        manifest, packed = self.maintenance.back_up_now()
        return download(f"wondertable-at-command-{manifest.commands}.zip", packed, ZIP)

    @get("/ref/care/backups", Role.REF)
    def backups(self) -> Response:
        return json_reply(self.maintenance.list_backups())

    @get("/ref/care/backups/<backup>", Role.REF)
    def stored_backup(self, backup: str) -> Response:
        return download(f"wondertable-{backup}.zip", self._read(backup), ZIP)

    @post("/ref/care/restore", Role.REF)
    def restore(self) -> Response:
        return self._restart(self.maintenance.stage_backup(self._read(body(BackupChoice).backup)))

    @post("/ref/care/upload", Role.REF, limit=LARGEST_UPLOAD)
    def restore_upload(self) -> Response:
        return self._restart(self.maintenance.stage_backup(request.get_data()))

    @get("/ref/care/loss", Role.REF)
    def loss(self) -> Response:
        return json_reply(LossDocument(self.maintenance.loss, self.maintenance.best_backup()))

    @post("/ref/care/salvage", Role.REF)
    def accept_the_loss(self) -> Response:
        return self._restart(self.maintenance.stage_salvage())

    @post("/ref/care/new-event", Role.REF)
    def new_event(self) -> Response:
        return self._restart(self.maintenance.stage_new_event())

    @get("/ref/care/settings", Role.REF)
    def settings(self) -> Response:
        file = self.maintenance.settings
        try:
            return json_reply(SettingsDocument(values=file.values()))
        except Problem as problem:
            return json_reply(SettingsDocument(text=file.text_to_edit(), problem=str(problem)))

    @post("/ref/care/settings", Role.REF)
    def change_settings(self) -> Response:
        edit = body(SettingsEdit)
        if edit.text is None:
            self.maintenance.settings.change(cast(Values, edit.changes))
        else:
            self.maintenance.settings.rewrite(edit.text)
        return self._restart(None)

    @post("/ref/care/keys", Role.REF)
    def change_keys(self) -> Response:
        """Everyone else must sign in again. This ref stays in, and passes the new codes on."""
        data = self.maintenance.data
        given_by_environment = self.access.keys.tokens["ref"] != load_keys(data).tokens["ref"]
        if given_by_environment:
            raise Problem("The refs' token is set by WONDERTABLE_REF_TOKEN. Change it there, and restart the table.")
        return sign_in(self.access, self._restart(None), "ref", change_staff_keys(data).tokens["ref"])

    def _read(self, backup: str) -> bytes:
        gone = "That backup is no longer there. Is its stick plugged in?"
        return self.maintenance.read_backup(backup) or abort(404, gone)

    def _restart(self, staged: Path | None) -> Response:
        response = json_reply({"restarting": True})
        response.call_on_close(lambda: self.maintenance.supervision.restart(staged))
        return response


@dataclass
class RescueRoutes:
    """What a table that cannot start serves in place of the game's routes.

    With no keys nobody can sign in, so every page then gives everyone the reason, `no_keys`.
    """

    no_keys: str | None = None

    def turn_away(self) -> None:
        """To run before each request."""
        if self.no_keys and request.path in ("/", "/ref", "/signin", TOOL.href):
            abort(503, f"The table cannot start, and nobody can sign in. {self.no_keys}")

    @get("/ref", Role.REF)
    def ref_page(self) -> AnyResponse:
        return redirect(TOOL.href)

    @get("/healthz", Role.PUBLIC)
    def healthz(self) -> Response:
        abort(503, "The table cannot start. A ref should open its page.")
