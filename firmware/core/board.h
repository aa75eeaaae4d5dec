/* All that the portable logic needs of a chip. firmware/avr provides it for the Nano. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "controls.h"

/* Wraps round, so only differences mean anything. */
uint16_t board_millis(void);
void board_wait_ms(uint8_t at_least);

bool board_receive(uint8_t *byte);
void board_send(uint8_t byte);

/* False if nothing answers or the bus is stuck. It never waits for more than a few milliseconds. */
bool board_i2c_write(uint8_t address, const uint8_t *bytes, uint8_t count);

uint8_t board_recall(uint8_t address);
void board_store(uint8_t address, uint8_t value);

void board_lamp(bool lit);

/* One bit for each button that is down at this instant. */
uint8_t board_buttons(void);
/* What the player has done since the last call. */
struct gestures board_take_gestures(void);

static inline uint16_t millis_since(uint16_t then)
{
    return (uint16_t)(board_millis() - then);
}
