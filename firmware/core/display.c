#include "display.h"

#include <string.h>

#include "board.h"
#include "glyphs.h"

/* The expander's pins, as the common backpack wires them. P4 to P7 carry the data. */
enum { AS_COMMAND = 0x00, AS_DATA = 0x01, ENABLE = 0x04, BACKLIGHT = 0x08 };

enum {
    CLEAR = 0x01,
    ADVANCE_RIGHT = 0x06,
    DISPLAY_ON = 0x0C,
    FOUR_BITS = 0x20,
    FOUR_BITS_TWO_LINES = 0x28,
    EIGHT_BITS = 0x30,
    SET_GLYPH_ADDRESS = 0x40,
    SET_CURSOR = 0x80,
};

/* The PCF8574 and the PCF8574A each have eight addresses, chosen by solder pads. */
enum { PCF8574 = 0x20, PCF8574A = 0x38, ADDRESSES_EACH = 8 };

enum { POWER_UP_MS = 50, SLOW_COMMAND_MS = 5, CHECK_MS = 500 };

/* One failure marks the display absent, after which the rest of a sequence does nothing. */
static void expand(struct display *display, const uint8_t *bytes, uint8_t count)
{
    if (display->address && !board_i2c_write(display->address, bytes, count))
        display->address = 0;
}

static void send_half(struct display *display, uint8_t command)
{
    uint8_t pins = command | BACKLIGHT;
    uint8_t bytes[] = {pins, pins | ENABLE, pins};
    expand(display, bytes, sizeof bytes);
    board_wait_ms(SLOW_COMMAND_MS);
}

/* A byte on the bus takes 90 µs, longer than any instruction but CLEAR, so nothing polls the busy flag. */
static void send(struct display *display, uint8_t mode, uint8_t value)
{
    uint8_t high = (value & 0xF0) | mode | BACKLIGHT;
    uint8_t low = (uint8_t)(value << 4) | mode | BACKLIGHT;
    uint8_t bytes[] = {high, high | ENABLE, high, low | ENABLE, low};
    expand(display, bytes, sizeof bytes);
}

static bool answers(struct display *display, uint8_t address)
{
    static const uint8_t idle = BACKLIGHT;
    display->address = address;
    expand(display, &idle, 1);
    return display_is_present(display);
}

static bool find(struct display *display)
{
    for (uint8_t pads = ADDRESSES_EACH; pads-- > 0;)
        if (answers(display, PCF8574 + pads) || answers(display, PCF8574A + pads))
            return true;
    return false;
}

/* The data sheet's reset by instruction works from any state, even halfway through a byte. */
static void initialise(struct display *display)
{
    board_wait_ms(POWER_UP_MS);
    for (uint8_t i = 0; i < 3; i++)
        send_half(display, EIGHT_BITS);
    send_half(display, FOUR_BITS);
    send(display, AS_COMMAND, FOUR_BITS_TWO_LINES);
    send(display, AS_COMMAND, ADVANCE_RIGHT);
    send(display, AS_COMMAND, SET_GLYPH_ADDRESS);
    for (uint8_t glyph = 0; glyph < GLYPH_COUNT; glyph++)
        for (uint8_t row = 0; row < GLYPH_HEIGHT; row++)
            send(display, AS_DATA, glyphs[glyph][row]);
    send(display, AS_COMMAND, CLEAR);
    board_wait_ms(SLOW_COMMAND_MS);
    send(display, AS_COMMAND, DISPLAY_ON);
    memset(display->drawn, ' ', CELLS);
    display->cursor = display->next = 0;
}

static void check(struct display *display)
{
    if (display_is_present(display))
        answers(display, display->address);
    else if (find(display))
        initialise(display);
    display->checked_at = board_millis();
}

static void draw(struct display *display, uint8_t cell)
{
    static const uint8_t row_start[ROWS] = {0x00, 0x40, 0x14, 0x54};
    uint8_t place = row_start[cell / COLUMNS] + cell % COLUMNS;

    if (place != display->cursor)
        send(display, AS_COMMAND, SET_CURSOR | place);
    send(display, AS_DATA, display->wanted[cell]);
    display->drawn[cell] = display->wanted[cell];
    display->cursor = place + 1;
}

void display_start(struct display *display)
{
    memset(display->wanted, ' ', CELLS);
    display->address = 0;
    check(display);
}

void display_write(struct display *display, uint8_t first_cell, const uint8_t *cells, uint8_t count)
{
    memcpy(&display->wanted[first_cell], cells, count);
    display->next = 0;
}

void display_write_row(struct display *display, uint8_t row, const char *text)
{
    for (uint8_t column = 0; column < COLUMNS; column++)
        display->wanted[row * COLUMNS + column] = *text ? (uint8_t)*text++ : ' ';
    display->next = 0;
}

bool display_work(struct display *display)
{
    if (millis_since(display->checked_at) >= CHECK_MS)
        check(display);
    while (display->next < CELLS && display->drawn[display->next] == display->wanted[display->next])
        display->next++;
    if (display->next == CELLS || !display_is_present(display))
        return false;
    draw(display, display->next);
    return true;
}
