"""The seat boxes, from bytes on a serial port up to menus. It knows no game."""
