/* An I2C master that only writes, and gives up on a bus that does not answer. */
#include <avr/io.h>
#include <util/delay.h>
#include <util/twi.h>

#include "board.h"
#include "chip.h"
#include "pins.h"

#define BUS_HZ 100000UL
#define HALF_CLOCK_US 5
/* About a millisecond, or ten bytes' time. */
#define MOST_POLLS 2000
#define CLOCKS_PER_BYTE 9

/* A reset in mid-byte can leave the expander holding SDA low, waiting for clocks that never came. */
static void free_the_bus(void)
{
    for (uint8_t clock = 0; clock < CLOCKS_PER_BYTE && IS_LOW(PIN_SDA); clock++) {
        SET_LOW(PIN_SCL);
        MAKE_OUTPUT(PIN_SCL);
        _delay_us(HALF_CLOCK_US);
        MAKE_INPUT(PIN_SCL);
        SET_HIGH(PIN_SCL);
        _delay_us(HALF_CLOCK_US);
    }
}

void i2c_start(void)
{
    TWCR = 0;
    /* The pull-ups keep the bus idle when the display, which has its own, is unplugged. */
    SET_HIGH(PIN_SDA);
    SET_HIGH(PIN_SCL);
    free_the_bus();
    TWSR = 0;
    TWBR = (F_CPU / BUS_HZ - 16) / 2;
    TWCR = _BV(TWEN);
}

static bool await(uint8_t mask, uint8_t value)
{
    for (uint16_t polls = 0; polls < MOST_POLLS; polls++)
        if ((TWCR & mask) == value)
            return true;
    i2c_start();
    return false;
}

static bool perform(uint8_t action)
{
    TWCR = _BV(TWINT) | _BV(TWEN) | action;
    return await(_BV(TWINT), _BV(TWINT));
}

/* Silicon tells an acknowledged address from acknowledged data, and simavr 1.6 does not. Either will do. */
static bool write_byte(uint8_t byte)
{
    TWDR = byte;
    return perform(0) && (TW_STATUS == TW_MT_SLA_ACK || TW_STATUS == TW_MT_DATA_ACK);
}

bool board_i2c_write(uint8_t address, const uint8_t *bytes, uint8_t count)
{
    if (!perform(_BV(TWSTA)))
        return false;
    bool acknowledged = write_byte((uint8_t)(address << 1) | TW_WRITE);
    while (acknowledged && count--)
        acknowledged = write_byte(*bytes++);
    TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO);
    return await(_BV(TWSTO), 0) && acknowledged;
}
