"""The drawings in hardware/lights must show the pins that the code uses."""

from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory
from wireviz import wireviz

from pi_app.panel import pins

DRAWINGS = Path(__file__).parents[2] / "hardware" / "lights"
PI_4, PI_5 = "c03111", "c04170"


def wires_from_the_pi(drawing, revision):
    """What each of the header's signals is joined to, going by the pin's position and not by its label."""
    harness = wireviz.parse((DRAWINGS / drawing).read_text(), return_types="harness")
    header = MockFactory(revision).board_info.headers["J8"].pins

    def label(name, pin):
        connector = harness.connectors[name]
        return connector.pinlabels[connector.pins.index(pin)]

    wires = [wire for cable in harness.cables.values() for wire in cable.connections if wire.from_name == "PI"]
    assert all(label("PI", wire.from_pin) == header[wire.from_pin].name for wire in wires)
    return {header[wire.from_pin].name: label(wire.to_name, wire.to_pin) for wire in wires}


@pytest.mark.parametrize("revision", [PI_4, PI_5])
def test_the_panel_is_drawn_on_the_pins_that_the_code_drives(revision):
    used = pins.BUTTONS | {"ready": pins.READY_LAMP, "health": pins.HEALTH_LAMP, "buzzer": pins.BUZZER}
    used |= {f"streak {failures}": pin for failures, pin in enumerate(pins.STREAK_LAMPS, start=1)}

    assert wires_from_the_pi("panel.yml", revision) == {"GND": "GND"} | {f"GPIO{pin}": to for to, pin in used.items()}
    assert len(set(used.values())) == len(used)
    assert not set(used.values()) & {7, 8, 9, 10, 11}, "SPI0 has these"


@pytest.mark.parametrize("revision", [PI_4, PI_5])
def test_the_string_is_drawn_on_spi0s_data_pin_with_a_shared_ground(revision):
    assert wires_from_the_pi("string.yml", revision) == {"GPIO10": "1A", "GND": "GND"}
