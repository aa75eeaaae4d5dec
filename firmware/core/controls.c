#include "controls.h"

#define QUARTERS_PER_DETENT 4
#define SETTLED (1U << (DEBOUNCE_MS - 1) | ((1U << STEADY_MS) - 1))

void controls_sample_buttons(struct controls *controls, uint8_t closed)
{
    for (uint8_t button = 0, bit = 1; button < BUTTON_COUNT; button++, bit <<= 1) {
        uint16_t *changed = &controls->changed[button];

        *changed = (uint16_t)(*changed << 1 | (((closed ^ controls->held) & bit) != 0));
        if ((*changed & SETTLED) == SETTLED) {
            *changed = 0;
            controls->held ^= bit;
            controls->gestures.pressed |= closed & bit;
        }
    }
}

/* A bounce is a quarter step forth and a quarter back, so the dial needs no timer to debounce it. */
void controls_sample_dial(struct controls *controls, uint8_t closed)
{
    static const uint8_t phase_of[] = {0, 1, 3, 2};
    uint8_t phase = phase_of[closed & 3];
    uint8_t advance = (phase - controls->phase) & 3;

    controls->phase = phase;
    if (advance == 1 && controls->quarters < QUARTERS_PER_DETENT)
        controls->quarters++;
    else if (advance == 3 && controls->quarters > -QUARTERS_PER_DETENT)
        controls->quarters--;
    if (phase != 0)
        return;

    /* Both contacts are open at a detent. Half a cycle will do, which forgives one missed edge. */
    if (controls->quarters >= QUARTERS_PER_DETENT / 2)
        controls->gestures.detents++;
    else if (controls->quarters <= -QUARTERS_PER_DETENT / 2)
        controls->gestures.detents--;
    controls->quarters = 0;
}
