"""The C and Python codecs against the same vectors and the same rubbish, the C one under sanitizers."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest

from pi_app.seats.protocol import LONGEST_PAYLOAD, Assign, BoxStatus, Deframer, Input, Paint, decode, encode, frame
from tests.firmware.nano import ROOT, compile_c

HERE = Path(__file__).parent
VECTORS = [json.loads(line) for line in (HERE / "vectors.jsonl").read_text().splitlines()]
MESSAGES = {"Status": BoxStatus, "Input": Input, "Paint": Paint, "Assign": Assign}
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-no-pie")


@pytest.fixture(scope="module")
def run_c():
    core = ROOT / "firmware/core"
    program = compile_c("on_the_host", *SANITIZERS, f"-I{core}", HERE / "on_the_host.c", *core.glob("*.c"))

    def run(mode, data):
        done = subprocess.run([program, mode], input=data, capture_output=True, env={"ASAN_OPTIONS": "detect_leaks=0"})
        assert (done.returncode, done.stderr.decode()) == (0, "")
        return done.stdout.decode().splitlines()

    return run


def as_c_prints(message):
    fields = [field.hex() if isinstance(field, bytes) else str(int(field)) for field in message]
    return " ".join([str(encode(message)[1]), *fields, frame(encode(message)).hex()])


def message_of(vector):
    fields = [bytes.fromhex(field) if isinstance(field, str) else field for field in vector["fields"]]
    return MESSAGES[vector["message"]](*fields)


def rubbish(rng, sound_message, pieces):
    """Noise, sound frames round noise, and messages that are whole, cut short or have a byte changed."""
    stream = bytearray()
    for _ in range(pieces):
        whole = frame(encode(sound_message()))
        at = rng.randrange(len(whole))
        stream += rng.choice(
            [
                rng.randbytes(rng.randrange(400)),
                bytes(rng.choices(b"\xc0\xdb\xdc\xdd\x01", k=rng.randrange(20))),
                frame(rng.randbytes(rng.randrange(LONGEST_PAYLOAD + 9))),
                frame(bytes([1, rng.randrange(6)]) + rng.randbytes(rng.choice([0, 5, 7, 13, 18, 91, 94]))),
                whole,
                whole[:at],
                whole[:at] + rng.randbytes(1) + whole[at + 1 :],
            ]
        )
    return bytes(stream)


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["message"])
def test_both_codecs_read_and_write_each_vector(run_c, vector):
    message, data = message_of(vector), bytes.fromhex(vector["frame"])
    deframer = Deframer()

    assert frame(encode(message)) == data
    assert [decode(payload) for byte in data for payload in deframer.feed(bytes([byte]))] == [message]
    assert run_c("codec", data) == [as_c_prints(message), "0"]


def test_both_codecs_make_the_same_of_random_bytes(run_c):
    rng, deframer = Random(1), Deframer()
    stream = rubbish(rng, lambda: message_of(rng.choice(VECTORS)), 10_000)

    payloads = [payload for at in range(0, len(stream), 61) for payload in deframer.feed(stream[at : at + 61])]

    found = [as_c_prints(message) for message in map(decode, payloads) if message]
    assert len(found) > 1000
    assert run_c("codec", stream) == [*found, str(deframer.damaged)]


def test_no_single_wrong_bit_passes_for_another_message():
    data = bytes.fromhex(VECTORS[4]["frame"])

    for bit in range(8 * len(data)):
        flipped = (int.from_bytes(data) ^ 1 << bit).to_bytes(len(data))
        assert Deframer().feed(flipped) == []


def test_the_whole_box_survives_random_bytes_and_says_only_sound_things(run_c):
    rng, deframer = Random(2), Deframer()

    def for_this_box():
        paint = Paint(rng.randrange(2), 1, rng.randrange(40), rng.getrandbits(32), True, rng.randbytes(80))
        return paint if rng.random() < 0.95 else Assign(rng.randrange(2), 1, rng.randrange(2))

    (said,) = run_c("box", rubbish(rng, for_this_box, 10_000))

    assert {type(decode(payload)) for payload in deframer.feed(bytes.fromhex(said))} == {BoxStatus, Input}
    assert deframer.damaged == 0
