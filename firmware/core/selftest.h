/* A check of a newly built box that needs only power: hold Back and Choose while plugging it in. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "controls.h"
#include "display.h"

struct selftest {
    bool running;
    uint16_t touched_at;
    uint8_t presses[BUTTON_COUNT];
    uint8_t position;
};

/* It runs only if its buttons are held. */
void selftest_start(struct selftest *test);

/* It stops running once the controls have been left alone for a while. */
void selftest_work(struct selftest *test, struct display *display);
