import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest
from gpiozero import LED

from pi_app.base.errors import Problem
from pi_app.games.attunement.game import GAME
from pi_app.panel import pins
from pi_app.panel.panel import Panel
from pi_app.refs.desk import PanelDesk, RefDesk
from pi_app.service.hardware import Hardware
from pi_app.simulator.panel import SimulatedPanel
from tests.support.tables import FakeTime, command, eventually, table_in_memory


class PanelRig:
    """A real table and panel on a fake clock."""

    def __init__(self, power_off=None, **options):
        self.time, self.wires, self.table = FakeTime(), SimulatedPanel(), table_in_memory()
        self.desk = RefDesk(self.table)
        self.desk.see({"Rome": None, "Thugga": None})
        port, power_off = PanelDesk(self.table, self.desk), power_off or self.wires.power_off
        self.panel = Panel(self.wires.pins, port, power_off, clock=self.time, **options)
        self.close = self.panel.close

    @property
    def state(self):
        return self.table.snapshot.state(GAME)

    def hold(self, button, seconds):
        self.wires.push(button)
        for _ in range(round(seconds * 10)):
            self.time.advance(0.1)
            self.panel.poll_buttons()
        self.wires.release(button)
        self.panel.poll_buttons()
        self.panel.show_desk()

    def beeps(self):
        """How many there were, once the buzzer has finished."""
        self.panel._buzzer._blink_thread.join()
        return self.wires.beeps


@pytest.fixture
def rig():
    with closing(PanelRig()) as rig:
        yield rig


def health(served):
    return served.service.checks.named("Panel")


def test_the_quickest_tap_confirms_the_waiting_proposal(rig):
    rig.desk.see({"Rome": "Ingenuity"})
    rig.panel.show_desk()
    assert rig.wires.ready_lamp

    rig.hold("confirm", 0)

    assert rig.state.attunements == {"Rome": "Ingenuity"}
    assert not rig.wires.ready_lamp


def test_a_button_cannot_choose_between_two_proposals(rig):
    rig.desk.see({"Rome": "Ingenuity", "Thugga": "Devotion"})

    rig.hold("confirm", 0)

    assert rig.table.snapshot.seq == 0
    assert rig.beeps() == 3


@pytest.mark.parametrize(("city", "streak"), [("Rome", 0), ("Thugga", 0), ("Thugga", 6)])
def test_the_buzzer_sounds_alike_for_a_success_a_failure_and_a_seventh_failure(rig, city, streak):
    command(rig.table, "correct", streak=streak)
    rig.desk.see({city: "Devotion"})

    rig.hold("confirm", 0)

    assert rig.state.streak == (streak + 1 if city == "Thugga" else 0)
    assert rig.beeps() == 1


def test_undo_needs_a_hold_and_one_hold_undoes_one_move(rig):
    for _ in range(3):
        command(rig.table, "attune", city="Thugga", concept="Devotion")

    rig.hold("undo", 1)
    rig.hold("undo", 1)
    assert rig.state.streak == 3

    rig.hold("undo", 10)
    assert rig.state.streak == 2


@pytest.mark.parametrize(("streak", "lit"), [(0, 0), (3, 3), (7, 7), (12, 7)])
def test_the_streak_lamps_count_failures(rig, streak, lit):
    command(rig.table, "correct", streak=streak)

    rig.panel.show_desk()

    assert rig.wires.streak_lamps == [True] * lit + [False] * (7 - lit)


def test_shutting_down_needs_a_long_hold(rig):
    rig.hold("shutdown", 3)
    assert not rig.wires.powered_off

    rig.hold("shutdown", 4.5)
    assert rig.wires.powered_off


def test_a_shut_down_that_the_system_refuses_is_named(monkeypatch):
    def refuse(arguments, **_):
        raise subprocess.CalledProcessError(1, arguments, stderr="Access denied\n")

    monkeypatch.setattr(subprocess, "run", refuse)
    with closing(PanelRig(pins.power_off, buzzer=False)) as rig:
        rig.hold("shutdown", 5)

    assert "(Access denied)" in rig.panel.trouble
    assert rig.wires.beeps == 0


def test_the_health_lamp_is_steady_or_blinks(rig):
    seen = {True: [], False: []}
    for _ in range(4):
        for healthy, states in seen.items():
            rig.panel.show_health(healthy=healthy)
            states.append(rig.wires.health_lamp)
        rig.time.advance(0.5)

    assert seen == {True: [True] * 4, False: [True, False, True, False]}


def test_the_panel_follows_a_running_table_through_a_restart(serve):
    wires = SimulatedPanel()
    served = serve(hardware=Hardware(pins=wires.pins))
    served.command("attune", city="Thugga", concept="Devotion")
    eventually(lambda: sum(wires.streak_lamps) == 1 and wires.health_lamp)

    served.stop()
    assert not any([*wires.streak_lamps, wires.health_lamp])
    served.start()
    eventually(lambda: sum(wires.streak_lamps) == 1)

    served.service.desk.see({"Rome": None})
    served.service.desk.see({"Rome": "Ingenuity"})
    eventually(lambda: wires.ready_lamp)
    wires.push("confirm")
    eventually(lambda: served.state.attunements and not any(wires.streak_lamps))


def test_simulated_pins_never_reach_this_computers_power(serve, monkeypatch):
    wires, calls = SimulatedPanel(), []
    monkeypatch.setattr(pins, "power_off", lambda: calls.append("power off"))
    monkeypatch.setattr("pi_app.panel.panel.HOLD_SECONDS", dict.fromkeys(pins.BUTTONS, 0))
    serve(hardware=Hardware(pins=wires.pins))
    eventually(lambda: wires.health_lamp)

    wires.push("shutdown")

    eventually(lambda: wires.beeps)
    assert calls == []


def test_a_pin_in_use_elsewhere_is_reported_and_the_game_goes_on(serve):
    wires = SimulatedPanel()
    with LED(pins.HEALTH_LAMP, pin_factory=wires.pins):
        served = serve(hardware=Hardware(pins=wires.pins))

        eventually(lambda: "GPIO21" in health(served).detail)
        assert served.command("attune", city="Rome", concept="Ingenuity")["result"] == "success"


def test_a_panel_that_is_turned_off_leaves_the_pins_alone(serve, tmp_path):
    wires = SimulatedPanel()
    (tmp_path / "settings.toml").write_text("[panel]\nenabled = false\n")

    served = serve(tmp_path, hardware=Hardware(pins=wires.pins))

    assert health(served).status == "absent"
    assert wires.pins.pin(pins.HEALTH_LAMP).function == "input"


def lgpio_with(devices, labels):
    """lgpio's calls, over chips with these labels. One with no label cannot be opened."""
    opened = set()
    for number in labels:
        (devices / f"gpiochip{number}").touch()

    def gpiochip_open(number):
        if labels[number] is None:
            raise LookupError("can not open gpiochip")
        opened.add(number)
        return number

    return SimpleNamespace(
        error=LookupError,
        opened=opened,
        gpiochip_open=gpiochip_open,
        gpiochip_close=opened.remove,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )


@pytest.mark.parametrize(
    ("labels", "chip"),
    [
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({11: "gpio-brcmstb@107d508500", 12: None, 15: "pinctrl-rp1"}, 15),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
    ],
)
def test_the_headers_chip_is_found_by_its_label_whatever_its_number(tmp_path, labels, chip):
    lgpio = lgpio_with(tmp_path, labels)

    assert pins.header_chip(lgpio, tmp_path) == chip
    assert not lgpio.opened


def test_chips_that_cannot_be_opened_are_named_with_their_fix(tmp_path):
    with pytest.raises(Problem, match="group gpio"):
        pins.header_chip(lgpio_with(tmp_path, {0: None}), tmp_path)
