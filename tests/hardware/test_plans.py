"""What hardware/ tells a maker must agree with the firmware, and add up."""

import csv
import math
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from wireviz import wireviz

from pi_app.seats.protocol import LEGENDS
from tests.firmware.nano import PINS

ROOT = Path(__file__).parents[2]
HARDWARE = ROOT / "hardware"
GUIDE = "".join(page.read_text() for page in sorted((HARDWARE.parent / "docs/guides").glob("builder*.md")))
CASE = HARDWARE / "seatbox/case.scad"
A0_WITH_ROOM = (1189 * 1.1, 841 * 1.1)


def firmware_pins():
    """Each of the firmware's pins, by the name printed on a Nano."""
    first_of_port = {"D": ("D", 0), "B": ("D", 8), "C": ("A", 0)}
    defined = re.findall(r"#define PIN_(\w+) ([BCD]), (\d)", (ROOT / "firmware/avr/pins.h").read_text())
    return {
        f"{first_of_port[port][0]}{first_of_port[port][1] + int(bit)}": name.lower().replace("_", " ")
        for name, port, bit in defined
    }


def render(part, folder):
    settings = ["-D", f'part="{part}"', "-D", "$fn=8"]
    done = subprocess.run(["openscad", *settings, "-o", folder / "part.stl", CASE], capture_output=True, text=True)
    return done.stderr


def test_the_pin_table_and_the_simulated_nano_match_the_firmware():
    table = {pin: use.lower() for pin, use in re.findall(r"^\| ([AD]\d+) \| (.+?) \|", GUIDE, re.MULTILINE)}

    assert table == firmware_pins()
    assert len(table) == 10
    assert all(table[f"D{number}"] in (name, f"{name} push") for name, number in PINS.items())


def test_the_wiring_diagram_matches_the_firmware():
    harness = wireviz.parse((HARDWARE / "seatbox/wiring.yml").read_text(), return_types="harness")
    labels = {name: dict(zip(each.pins, each.pinlabels, strict=True)) for name, each in harness.connectors.items()}

    wires = [wire for cable in harness.cables.values() for wire in cable.connections]

    joined = {(labels["NANO"][wire.from_pin], labels[wire.to_name][wire.to_pin].lower()) for wire in wires}
    assert joined == {*firmware_pins().items(), ("5V", "vcc"), ("GND", "gnd")}


@pytest.mark.parametrize("source", ["table.yml", "seatbox/wiring.yml"])
def test_each_drawing_says_what_its_source_does(source):
    def words(svg):
        return sorted(re.findall(r">([^<>]+)</text>", svg))

    drawn = wireviz.parse((HARDWARE / source).read_text(), return_types="svg")

    assert words(drawn) == words((HARDWARE / source).with_suffix(".svg").read_text()) != []


def test_the_prices_add_up():
    totals = Counter()
    for row in csv.DictReader((HARDWARE / "parts.csv").read_text().splitlines()):
        totals[row["for"]] += int(row["quantity"]) * float(row["usd_each"])

    assert [use for use, total in totals.items() if f"| {use} | ${total:.0f} |" not in GUIDE] == []


def test_each_camera_at_its_height_just_takes_in_the_map():
    cameras = re.findall(r"([\d.]+)° × ([\d.]+)° \| (\d+) × \d+ \| ([\d.]+) m \| ([\d.]+) \|", GUIDE)

    assert len(cameras) == 4
    for across, down, pixels, height, per_mm in (map(float, camera) for camera in cameras):
        seen = [2000 * height * math.tan(math.radians(angle / 2)) for angle in (across, down)]
        assert 1 <= min(have / need for have, need in zip(seen, A0_WITH_ROOM, strict=True)) < 1.01
        assert per_mm == pytest.approx(pixels / seen[0], abs=0.06)


def test_the_case_is_engraved_with_the_names_that_the_screens_use():
    assert all(f'"{legend}"' in CASE.read_text() for legend in LEGENDS.values())


@pytest.mark.parametrize("part", ["shell", "base"])
def test_each_half_of_the_case_is_one_printable_solid(part, tmp_path):
    said = render(part, tmp_path)

    assert re.search(r"Simple: +yes", said), said
    assert re.search(r"Volumes: +2\n", said), "one for the solid, and one for the space round it"


def test_the_bought_parts_fit_the_case(tmp_path):
    assert "top level object is empty" in render("clashes", tmp_path)
