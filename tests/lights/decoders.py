"""What LEDs and WLED make of what they are sent, worked out from their own specifications and no code of ours."""

from itertools import groupby

# In nanoseconds, the high times that both the WS2812B and the SK6812 accept, and the WS2812B's long reset.
ZERO_HIGH, ONE_HIGH, BIT_PERIOD, RESET = (220, 380), (580, 750), (1100, 1400), 280_000


def within(limits, value):
    return limits[0] <= value <= limits[1]


def bytes_on_the_line(sent, hertz):
    """Time each pulse, as an oscilloscope would."""
    line = "".join(f"{byte:08b}" for byte in sent)
    (level, reset), *pulses = [(level, len(list(run)) * 1e9 / hertz) for level, run in groupby(line)]
    assert level == "0"
    assert reset > RESET
    bits = ""
    for (_, high), (_, low) in zip(pulses[::2], pulses[1::2], strict=True):
        assert within(ZERO_HIGH, high) or within(ONE_HIGH, high)
        assert within(BIT_PERIOD, high + low)
        bits += "1" if within(ONE_HIGH, high) else "0"
    assert len(bits) % 8 == 0
    return [int(bits[at : at + 8], 2) for at in range(0, len(bits), 8)]


def next_ddp_frame(listener, sequence_numbers=None):
    """Gather packets until one says to show them."""
    data = bytearray()
    while True:
        packet = listener.recv(2048)
        flags, sequence, data_type, destination = packet[:4]
        offset, length, payload = int.from_bytes(packet[4:8]), int.from_bytes(packet[8:10]), packet[10:]
        assert (flags & 0xFE, data_type, destination) == (0x40, 0x0B, 1)
        assert offset == len(data)
        assert length == len(payload) <= 1440
        if sequence_numbers is not None:
            sequence_numbers.append(sequence)
        data += payload
        if flags & 1:
            return [tuple(data[at : at + 3]) for at in range(0, len(data), 3)]
