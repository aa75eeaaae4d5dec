/* Setting up the ATmega328P's peripherals. None assumes reset values, since the watchdog restarts without one. */
#pragma once

#include <stdbool.h>

void panel_start(void);
void serial_start(void);
void i2c_start(void);

/* Returns true if it was the watchdog that restarted the box. */
bool watchdog_start(void);
