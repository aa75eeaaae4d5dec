"""The pretend tent. It replaces only the lowest layers: frames, serial bytes, SPI bytes and pins."""
