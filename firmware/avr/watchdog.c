/*
 * The old Nano bootloader loops for ever after a watchdog reset, so this watchdog only interrupts, and
 * its handler starts the program again. That cannot catch a hang with interrupts off. The Pi does: it
 * reopens a silent port, which pulls the reset pin.
 */
#include <avr/interrupt.h>
#include <avr/wdt.h>

#include "chip.h"

#define BITTEN 0x600DD06UL
#define ONE_SECOND (_BV(WDP2) | _BV(WDP1))

static volatile uint32_t mark __attribute__((section(".noinit")));

ISR(WDT_vect)
{
    mark = BITTEN;
    __asm__ volatile("jmp 0");
}

bool watchdog_start(void)
{
    bool bitten = mark == BITTEN;

    mark = 0;
    MCUSR = 0;
    wdt_reset();
    WDTCSR = _BV(WDCE) | _BV(WDE);
    WDTCSR = _BV(WDIE) | ONE_SECOND;
    return bitten;
}
