"""A running table. `_wire` joins every feature to the table and to the others, and is read from top to bottom."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from flask import Flask

from pi_app.api.ledger import LedgerFollower
from pi_app.api.map import MapCache
from pi_app.api.routes import HistoryRoutes, MapRoutes, TableRoutes
from pi_app.base.health import HealthChecks
from pi_app.base.threads import Work, Workers
from pi_app.boards.tracing import DraftStore
from pi_app.forecast import routes as forecast_routes
from pi_app.forecast.process import Forecaster
from pi_app.gameops import routes as gameops_routes
from pi_app.gameops.alerts import Alerts
from pi_app.gameops.announcements.announcer import Announcer
from pi_app.gameops.announcements.routes import AnnouncementRoutes
from pi_app.gameops.broker import BrokerSettings
from pi_app.gameops.joining.link import ConsoleLink
from pi_app.gameops.joining.routes import JoinRoutes
from pi_app.gameops.messages.routes import TableMessageRoutes
from pi_app.gameops.monitor import EVENT_FILES, UNNAMED_TABLE, LocalMonitor
from pi_app.gameops.push import GameOpsSettings, PushNotifier
from pi_app.games.attunement.game import GAME
from pi_app.games.story.story_game import StoryGame
from pi_app.lights import routes as light_routes
from pi_app.lights.controller import CameraLink, LightController
from pi_app.lights.controls import LightSettings
from pi_app.lights.mask import LedMask, MappingSignal
from pi_app.maintenance import diagnostics
from pi_app.maintenance import routes as maintenance_routes
from pi_app.maintenance.inventory import FileInventory
from pi_app.maintenance.operations import Maintenance, Supervision
from pi_app.maintenance.scheduler import BackupScheduler, BackupSettings
from pi_app.panel.panel import PanelWorker
from pi_app.panel.pins import PanelSettings
from pi_app.pdf.maker import PdfMaker
from pi_app.players.own_page import OwnPages
from pi_app.players.passes import PassStore, PlayerKeys
from pi_app.players.routes import DisplayRoutes, PassRoutes, PlayerRoutes, SeatRoutes
from pi_app.players.seating import Seating
from pi_app.players.stories import routes as story_routes
from pi_app.players.stories.closing import close_finished_games
from pi_app.printing import routes as printing_routes
from pi_app.refs.boards import routes as board_routes
from pi_app.refs.boards.offers import BoardOffers
from pi_app.refs.desk import PanelDesk, RefDesk
from pi_app.refs.record.routes import AccountRoutes
from pi_app.refs.routes import DeskRoutes, RefPageRoutes, SignInCodeRoutes
from pi_app.seats import routes as box_routes
from pi_app.seats.registry import BoxRegistry
from pi_app.service import system
from pi_app.service.adapters import GameForCamera, LedsForCamera, RoomForLights, pictures_for_gameops
from pi_app.service.hardware import Hardware
from pi_app.service.opening import begin_next_event, open_table
from pi_app.service.settings import Settings
from pi_app.setup import routes as setup_routes
from pi_app.setup.checklist import Checklist
from pi_app.setup.drill import Drill
from pi_app.setup.practice import marked_seats, practice_folder
from pi_app.table import data_folder
from pi_app.table.clock import Clock
from pi_app.table.event import LiveEvent
from pi_app.table.seats import Room, Seats
from pi_app.table.table import Table
from pi_app.vision import routes as camera_routes
from pi_app.vision.lazy_camera import LazyCamera, trace_by_example, trace_photo
from pi_app.vision.settings import CameraSettings
from pi_app.web.access import Access
from pi_app.web.app import create_app
from pi_app.web.keys import Keys, load_keys
from pi_app.web.routing import Tool, register
from pi_app.web.server import listen, serve
from pi_app.web.streams import Streams


@dataclass(frozen=True)
class Service:
    """A running table, for the command line, the simulator and scripts. No feature is given one.

    Whatever is put on `cleanup` is closed, last first, once the workers have stopped.
    """

    settings: Settings
    table: Table
    port: int
    app: Flask
    cleanup: ExitStack
    workers: Workers
    checks: HealthChecks
    tools: list[Tool]
    keys: Keys
    streams: Streams
    maps: MapCache
    seats: Seats
    desk: RefDesk
    camera: LazyCamera
    lights: LightController
    alerts: Alerts
    ledgers: LedgerFollower
    seating: Seating
    event: LiveEvent
    practice: bool

    def run_in_background(self, name: str, work: Work) -> None:
        """Run `work(stopping)` on a thread of its own until `stopping` is set. If it raises, it is run again."""
        self.workers.start(name, work)


@contextmanager
def running(
    settings: Settings,
    hardware: Hardware | None = None,
    clock: Clock | None = None,
    extra: Callable[[Service], None] | None = None,
    *,
    supervision: Supervision | None = None,
) -> Iterator[Service]:
    """Serve until the block ends. `extra` may add routes and workers before the first request.

    Backups and the page that restores them need a `supervision`, which can restart the table.
    """
    system.share_memory_between_threads()
    with ExitStack() as cleanup:
        lock = cleanup.enter_context(data_folder.locked(settings.data))
        listener = cleanup.enter_context(listen(settings.host, settings.port))
        practice = cleanup.enter_context(practice_folder(settings.data))
        journal = cleanup.enter_context(closing(data_folder.open_journal(practice or settings.data)))
        table = open_table(journal, settings.board, clock)
        lock.note_port(port := listener.getsockname()[1])
        with Workers(table.changes) as workers:
            service = _wire(settings, hardware or Hardware(), table, port, workers, cleanup, supervision, practice)
            if extra:
                extra(service)
            workers.start("high-water mark", data_folder.HighWaterMark(settings.data).keep_synced)
            workers.start("web server", partial(serve, service.app, listener))
            # The installer reads the status, to tell a table that serves from one that came up on its rescue page.
            system.notify_systemd("READY=1\nSTATUS=Serving")
            workers.start("watchdog", partial(system.feed_watchdog, table))
            yield service


def _wire(
    settings: Settings,
    hardware: Hardware,
    table: Table,
    port: int,
    workers: Workers,
    cleanup: ExitStack,
    supervision: Supervision | None,
    practice: Path | None,
) -> Service:
    """The ref's page lists the checks and the tools in the order in which they are added here.

    What belongs to the game is kept in `data`, which is a `practice` game's own folder if there is one. What belongs
    to the table, such as its keys and what its devices have learned, is always in `home`.
    """
    home, data, changes, now = settings.data, practice or settings.data, table.changes, table.clock.now

    # What the features share.
    inventory = FileInventory(home)
    keys = load_keys(home, settings.ref_token)
    passes = PassStore(data, lambda: table.snapshot.state(GAME), home)
    seating = Seating(table, passes)
    access = Access(keys, settings.staff_networks, PlayerKeys(table, passes, keys))
    app = create_app(access, now, table.refused)
    streams, checks, maps, staff_pdfs = Streams(changes, now), HealthChecks(), MapCache(table), PdfMaker()
    seats, room, ledgers = Seats(table, seating), Room(table), LedgerFollower(table)
    event = LiveEvent(home)
    tools: list[Tool] = []
    register(app, TableRoutes(table, streams))
    register(app, HistoryRoutes(table, event))
    register(app, MapRoutes(maps))
    workers.start("memory", system.return_free_memory)

    # The desk, the camera and the lights need one another, so what they share is made first.
    mask, mapping = LedMask(now), MappingSignal(now)
    desk = RefDesk(table, mapping_leds=mapping.active)
    register(app, DeskRoutes(desk))
    workers.start("auto mode", desk.run_auto_mode)

    # The camera.
    game, leds = GameForCamera(table, desk), None if settings.lights is None else LedsForCamera(table, mask)
    camera = LazyCamera(settings.camera, settings.section("camera", CameraSettings), game, home, leds)
    cleanup.callback(camera.close)
    register(app, camera_routes.CameraRoutes(camera, game))
    tools.append(camera_routes.TOOL)
    checks.add(camera.health)
    workers.start("camera", camera.run)

    # The lights and the panel show what GameOps's part holds, so that is made first.
    monitor = LocalMonitor(UNNAMED_TABLE, table, data, checks, pictures_for_gameops(maps, camera))
    alerts, announcer = monitor.alerts, Announcer(table, data)

    # The seat boxes.
    box_port = partial(seats.port, via="box")
    boxes = BoxRegistry(
        marked_seats(box_port) if practice else box_port, changes.notify, settings.seats, hardware.serial_ports
    )
    register(app, box_routes.BoxRoutes(boxes, streams))
    tools.append(box_routes.TOOL)
    checks.add(boxes.health)
    if settings.seats:
        workers.start("seat boxes", partial(boxes.run, changes, workers))

    # The lights.
    lights = LightController(
        settings.lights,
        settings.section("lights", LightSettings),
        home,
        RoomForLights(table, room, desk, announcer.animation),
        changes,
        CameraLink(mask, mapping, camera.warped_frame),
        hardware.spi,
    )
    register(app, light_routes.LightRoutes(lights, maps.version, streams))
    tools.append(light_routes.TOOL)
    checks.add(lights.health)
    if lights.strip:
        workers.start("lights", lights.strip.run)

    # The ref's panel.
    panel = PanelWorker(
        settings.section("panel", PanelSettings),
        PanelDesk(table, desk),
        changes,
        lambda: not table.trouble and all(health.status != "trouble" for health in checks.all()),
        hardware.pins,
        hardware.power_off,
        monitor.messages.waits_for_refs,
    )
    checks.add(panel.health)
    workers.start("panel", panel.run)

    # GameOps. Nothing of a practice leaves the table.
    everything = settings.section("gameops", GameOpsSettings).push == "all"
    push = PushNotifier(monitor, () if practice else settings.alerts, data, workers.start, everything=everything)
    read_broker = BrokerSettings if practice else partial(settings.section, "broker", BrokerSettings)
    link = ConsoleLink(monitor, home, keys.table, read_broker, lambda broker: settings.file.change({"broker": broker}))
    register(app, gameops_routes.MonitorRoutes(monitor, streams))
    register(app, gameops_routes.ShiftRoutes(monitor.refs))
    register(app, TableMessageRoutes(monitor.messages, table.clock))
    register(app, AnnouncementRoutes(announcer))
    register(app, JoinRoutes(link))
    register(app, gameops_routes.PushRoutes(push))
    register(app, gameops_routes.HintRoutes(table, maps))
    register(app, gameops_routes.ReportRoutes(table, monitor.recorder, maps, staff_pdfs, event))
    tools += gameops_routes.TOOLS
    checks.add(monitor.health, push.health, link.health)
    workers.start("uplink", link.run)
    workers.start("pictures for GameOps", link.pictures.run)
    push.start()

    # The refs.
    offers = BoardOffers(table)
    register(
        app,
        RefPageRoutes(table, desk, maps, checks, tools, alerts.on_cards, monitor.for_refs, announcer.for_refs, streams),
    )
    register(app, AccountRoutes(ledgers, event, table.clock))
    register(app, SignInCodeRoutes(access, settings.host))
    register(app, board_routes.BoardRoutes(table, offers, maps))
    register(
        app, board_routes.TracingRoutes(table, DraftStore(data / "tracing"), offers, trace_photo, trace_by_example)
    )
    tools.append(board_routes.TOOL)

    # The players. Anyone may ask for a keepsake's PDF, so those wait in a queue of their own.
    register(app, SeatRoutes(seats, room, streams))
    register(app, PlayerRoutes(seating, OwnPages(table, ledgers, seating), access, streams))
    register(app, PassRoutes(passes, seating, access, settings.host, home))
    register(app, DisplayRoutes(room, seating, maps, announcer.for_the_display, streams))
    checks.add(passes.health)
    workers.start("seating", seating.run)
    public_pdfs = PdfMaker()
    for story in table.games.values():
        if isinstance(story, StoryGame):
            keepsakes = story_routes.KeepsakeRoutes(table, story, public_pdfs, access, settings.host)
            register(app, keepsakes, keepsakes.prefix)
    register(app, story_routes.PastGameRoutes(table, access))
    tools.append(story_routes.TOOL)
    workers.start("finished games", partial(close_finished_games, table))

    # Printing.
    register(app, printing_routes.PrintingRoutes(table, staff_pdfs, access, settings.host, passes.issue))
    tools.append(printing_routes.TOOL)

    # The forecast.
    forecaster = Forecaster()
    cleanup.callback(forecaster.stop)
    register(app, forecast_routes.ForecastRoutes(table, forecaster, streams))
    tools.append(forecast_routes.TOOL)

    # Maintenance.
    checks.add(workers.health, inventory.health)
    workers.start("file inventory", inventory.run)
    if settings.unusable:
        checks.add(settings.health)
    if supervision:
        backups = BackupScheduler(
            table, home, settings.section("backups", BackupSettings), to_sticks=hardware.usb_sticks, idle=bool(practice)
        )
        computer, hidden = diagnostics.ComputerChecks(home), lambda: [*keys.secrets(), *passes.secrets(), *push.urls()]
        maintenance = Maintenance(
            home, settings.file, checks, supervision, hidden, partial(begin_next_event, table), EVENT_FILES
        )
        register(app, maintenance_routes.MaintenanceRoutes(maintenance, access))
        tools.append(maintenance_routes.TOOL)
        checks.add(backups.health, *computer.checks(), lambda: diagnostics.clock(table.clock, event.zone))
        workers.start("computer checks", computer.run)
        workers.start("backups", backups.run)

    # Setting up, and practice.
    setting_up = setup_routes.ChecklistRoutes(Checklist(table, event, checks, data), event, streams)
    drill, restart = Drill(table) if practice else None, supervision.restart if supervision else None
    practising = setup_routes.PracticeRoutes(table, home, drill, restart, streams)
    register(app, setting_up)
    register(app, practising)
    app.after_request(setting_up.note_milestones)
    practising.guard(app)
    tools[:] = [tool for tool in (*setup_routes.TOOLS, *tools) if practising.is_open(tool.href)]

    return Service(
        settings,
        table,
        port,
        app,
        cleanup,
        workers,
        checks,
        tools,
        keys,
        streams,
        maps,
        seats,
        desk,
        camera,
        lights,
        alerts,
        ledgers,
        seating,
        event,
        practice is not None,
    )
