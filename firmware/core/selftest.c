#include "selftest.h"

#include "board.h"
#include "glyphs.h"

#define SUMMONS (1 << CONTROL_BACK | 1 << CONTROL_CHOOSE)

enum { IDLE_MS = 20000, POSITIONS = 100, FIELD_WIDTH = 3 };

void selftest_start(struct selftest *test)
{
    *test = (struct selftest){.running = board_buttons() == SUMMONS, .touched_at = board_millis()};
}

static void write_count(struct display *display, uint8_t field, uint8_t count)
{
    uint8_t digits[] = {'0' + count / 10 % 10, '0' + count % 10};
    display_write(display, (ROWS - 1) * COLUMNS + field * FIELD_WIDTH, digits, sizeof digits);
}

static void show(const struct selftest *test, struct display *display)
{
    display_write_row(display, 0, "Self-test");
    for (uint8_t glyph = 0; glyph < GLYPH_COUNT; glyph++)
        display_write(display, COLUMNS - GLYPH_COUNT + glyph, &glyph, 1);
    display_write_row(display, 1, "Try every control.");
    display_write_row(display, 2, "Bk Up Dn Ch Pu Dial");
    display_write_row(display, 3, "");
    for (uint8_t button = 0; button < BUTTON_COUNT; button++)
        write_count(display, button, test->presses[button]);
    write_count(display, CONTROL_TURN, test->position);
}

void selftest_work(struct selftest *test, struct display *display)
{
    struct gestures gestures = board_take_gestures();

    for (uint8_t button = 0; button < BUTTON_COUNT; button++)
        test->presses[button] += gestures.pressed >> button & 1;
    test->position = (uint8_t)((test->position + gestures.detents % POSITIONS + POSITIONS) % POSITIONS);
    if (gestures.pressed || gestures.detents)
        test->touched_at = board_millis();
    test->running = millis_since(test->touched_at) < IDLE_MS;
    board_lamp(test->running);
    show(test, display);
}
