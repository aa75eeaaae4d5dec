"""Joins the page of checks, backups and settings to a running table, or to one that cannot start."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from pi_app.boards.folder import BoardFolder
from pi_app.gameops.broker import BrokerSettings
from pi_app.games.attunement.game import GAME
from pi_app.health import Health
from pi_app.keeping import checks, shelves, swap
from pi_app.keeping.bundle import RecentLog, bundle
from pi_app.keeping.rota import BackupSettings, Rota, stick_shelves
from pi_app.keeping.settings_file import SettingsFile, Values
from pi_app.lights.settings import LightSettings
from pi_app.panel.pins import PanelSettings
from pi_app.problem import Problem
from pi_app.service.memory import return_free_memory
from pi_app.service.opening import begin
from pi_app.service.parts.gameops import GameOpsSettings
from pi_app.service.service import Service
from pi_app.service.settings import Settings, TableSettings
from pi_app.table.data_folder import JOURNAL
from pi_app.table.journal import Journal
from pi_app.table.table import Table
from pi_app.vision.settings import CameraSettings
from pi_app.web import care
from pi_app.web.keys import Keys

SECTIONS: dict[str, type[Struct]] = {
    "table": TableSettings,
    "camera": CameraSettings,
    "lights": LightSettings,
    "panel": PanelSettings,
    "gameops": GameOpsSettings,
    "broker": BrokerSettings,
    "backups": BackupSettings,
}
VITALS_SECONDS = 10

Restart = Callable[[Path | None], None]


def attach(restart: Restart, log: RecentLog, service: Service) -> None:
    settings, site = service.settings, service.site
    rota = Rota(site.table, settings.data, settings.section("backups", BackupSettings))
    vitals = _vitals(settings.data)

    # Reading the power flags may start a program, which a page's every redraw must not wait for.
    def keep_watch(stopping: threading.Event) -> None:
        while not stopping.wait(VITALS_SECONDS):
            vitals[:] = _vitals(settings.data)
            return_free_memory()

    def all_checks() -> list[Health]:
        return [*(check() for check in site.health), checks.clock(site.table.clock.wall())]

    site.health += [rota.health, *(partial(vitals.__getitem__, at) for at in range(len(vitals)))]
    site.tools.append(care.TOOL)
    service.run_in_background("backups", rota.run)
    service.run_in_background("vitals", keep_watch)
    care.install(service.app, _care(settings, site.keys, all_checks, restart, log, site.table))


def for_rescue(settings: Settings, keys: Keys, restart: Restart, log: RecentLog, problem: Problem) -> care.Care:
    return _care(settings, keys, partial(_vitals, settings.data), restart, log, None, str(problem))


def _vitals(data: Path) -> list[Health]:
    return [checks.disk(data), checks.power(), checks.heat()]


def _care(
    settings: Settings,
    keys: Keys,
    all_checks: Callable[[], list[Health]],
    restart: Restart,
    log: RecentLog,
    table: Table | None,
    problem: str | None = None,
) -> care.Care:
    data, file = settings.data, SettingsFile(settings.data, SECTIONS)

    def values() -> Values:
        with suppress(Problem):
            return file.values()
        return {}

    def make_bundle() -> bytes:
        stored = values()
        passwords = [*settings.alerts, stored.get("broker", {}).get("password", "")]
        return bundle(all_checks(), stored, list(log.lines), [*keys.tokens.values(), *keys.pins.values(), *passwords])

    def all_shelves() -> list[shelves.Shelf]:
        sticks = stick_shelves(BackupSettings(**values().get("backups", {})))
        return [shelves.on_card(data), *sticks, shelves.past_events(data)]

    new_event = partial(_stage_new_event, data, table)
    return care.Care(
        data, file, all_checks, make_bundle, all_shelves, new_event, restart, secrets.token_hex(4), problem
    )


def _stage_new_event(data: Path, table: Table | None) -> Path:
    """An empty game on the map that is on the table, with the roster and texts as refs have revised them."""
    with swap.staging(data) as folder, closing(Journal.open(folder / JOURNAL)) as journal:
        if table:
            state = table.snapshot.state(GAME)
            revised = replace(state.printed, roster=state.board.roster, texts=state.board.texts)
            board = state.printed if revised.flaw() else revised
            begin(journal, BoardFolder(board, table.journal.files(*board.artwork.digests)))
    return folder
