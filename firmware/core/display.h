/* A 20×4 HD44780 behind a PCF8574. It draws a cell at a time, so the main loop keeps turning. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "message.h"

struct display {
    uint8_t wanted[CELLS];
    uint8_t drawn[CELLS];
    uint8_t next;    /* every cell before this one is up to date */
    uint8_t address; /* on the I2C bus, or 0 while no display answers */
    uint8_t cursor;  /* the controller's own address counter */
    uint16_t checked_at;
};

void display_start(struct display *display);

void display_write(struct display *display, uint8_t first_cell, const uint8_t *cells, uint8_t count);

/* Pads the text with spaces. */
void display_write_row(struct display *display, uint8_t row, const char *text);

/* Draws one cell that is out of date. False if there was none, or no display to draw it on. */
bool display_work(struct display *display);

static inline bool display_is_present(const struct display *display)
{
    return display->address != 0;
}
