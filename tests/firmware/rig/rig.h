/* A Nano in simavr, wired as docs/guides/builder-seats.md says. See main.c for how it is driven. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <sim_avr.h>

#define HZ 16000000
#define CYCLES_PER_US (HZ / 1000000)
#define CYCLES_PER_MS (HZ / 1000)

void lcd_attach(avr_t *avr);
/* Plugs in a display that has just been powered, at an I2C address, or with 0 unplugs it. */
void lcd_plug(avr_t *avr, uint8_t address);
void lcd_jam(bool jammed);
bool lcd_is_being_drawn(void);
/* Prints what the display shows, once it has stopped changing. */
void lcd_report(avr_t *avr);

void cable_attach(avr_t *avr, int descriptor);
void cable_exchange(avr_t *avr);
void cable_watch_for_opening(void);
bool cable_was_opened(void);
void cable_after_reset(void);
/* True once, when that many more bytes have passed through the UART. */
void cable_count_down(int bytes);
bool cable_count_ran_out(void);
