/* What a box remembers without power: its seat, and how often it has started. */
#pragma once

#include <stdint.h>

#define NO_SEAT 0

uint8_t identity_seat(void);
void identity_keep_seat(uint8_t seat);

/* Returns a number that differs from that of any earlier start. */
uint32_t identity_count_boot(void);
