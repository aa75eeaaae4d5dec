"""Simulated hardware and the demo. Only the lowest layers are replaced: frames, serial bytes, SPI bytes and pins."""
