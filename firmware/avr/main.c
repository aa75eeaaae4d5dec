#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <avr/wdt.h>

#include "board.h"
#include "chip.h"
#include "seatbox.h"

uint8_t board_recall(uint8_t address)
{
    return eeprom_read_byte((const uint8_t *)(uintptr_t)address);
}

void board_store(uint8_t address, uint8_t value)
{
    eeprom_update_byte((uint8_t *)(uintptr_t)address, value);
}

int main(void)
{
    static struct seatbox box;
    bool hung = watchdog_start();

    panel_start();
    serial_start();
    i2c_start();
    set_sleep_mode(SLEEP_MODE_IDLE);
    sei();
    seatbox_start(&box, hung);
    for (;;) {
        wdt_reset();
        /* An interrupt that slips in before the sleep waits at most for the next millisecond's tick. */
        if (!seatbox_work(&box))
            sleep_mode();
    }
}
