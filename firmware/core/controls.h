/* Bouncing contacts in, presses and detents out. Interrupts feed it, so a busy main loop loses nothing. */
#pragma once

#include <stdint.h>

/* A change counts this long after its first edge, if it has held steady for the last STEADY_MS of that. */
#define DEBOUNCE_MS 10
#define STEADY_MS 6

enum control { CONTROL_BACK, CONTROL_UP, CONTROL_DOWN, CONTROL_CHOOSE, CONTROL_DIAL, CONTROL_TURN };
#define BUTTON_COUNT CONTROL_TURN

struct gestures {
    uint8_t pressed; /* one bit for each button */
    int16_t detents; /* clockwise is positive */
};

struct controls {
    struct gestures gestures;
    uint8_t held;
    uint16_t changed[BUTTON_COUNT]; /* a bit for each recent sample that differed from `held`, the newest lowest */
    uint8_t phase;
    int8_t quarters;
};

/* Call it every millisecond, with a bit set for each closed button. */
void controls_sample_buttons(struct controls *controls, uint8_t closed);

/* Call it at every edge, with bit 0 set if the dial's contact A is closed and bit 1 if B is. */
void controls_sample_dial(struct controls *controls, uint8_t closed);
