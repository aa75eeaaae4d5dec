/* An HD44780 behind a PCF8574, decoded from the I2C bus. It complains of anything that the data sheet forbids. */
#include <stdio.h>
#include <string.h>

#include <avr_twi.h>
#include <sim_io.h>

#include "rig.h"

enum { REGISTER_SELECT = 0x01, READ = 0x02, ENABLE = 0x04, BACKLIGHT = 0x08 };
enum { TWCR = 0xBC, TWINT = 0x80 };
/* simavr gives a byte 9 µs, where a bus at 100 kHz takes 90. */
enum { MISSING_US_PER_BYTE = 81, POWER_UP_US = 40000, INSTRUCTION_US = 37, CLEAR_US = 1520, FIRST_RESET_US = 4100 };
enum { STILL_MS = 20 };

static struct {
    uint8_t address, pins, cursor, high_half;
    bool selected, four_bits, has_high_half, two_lines, on, in_glyphs, was_reset, changed;
    uint8_t text[128], glyphs[64];
    avr_cycle_count_t busy_until, changed_at;
} lcd;
static bool bus_jammed;

static unsigned instruct(uint8_t code)
{
    if (code & 0x80) {
        lcd.in_glyphs = false;
        lcd.cursor = code & 0x7F;
    } else if (code & 0x40) {
        lcd.in_glyphs = true;
        lcd.cursor = code & 0x3F;
    } else if (code & 0x20) {
        lcd.four_bits = !(code & 0x10);
        lcd.two_lines = code & 0x08;
        if (!lcd.was_reset) {
            lcd.was_reset = true;
            return FIRST_RESET_US;
        }
    } else if ((code & 0xF8) == 0x08) {
        lcd.on = code & 0x04;
    } else if (code && code < 0x04) {
        if (code == 0x01)
            memset(lcd.text, ' ', sizeof lcd.text);
        lcd.in_glyphs = false;
        lcd.cursor = 0;
        return CLEAR_US;
    }
    return INSTRUCTION_US;
}

static unsigned store(uint8_t value)
{
    if (lcd.in_glyphs) {
        lcd.glyphs[lcd.cursor++ & 0x3F] = value;
    } else {
        lcd.text[lcd.cursor & 0x7F] = value;
        lcd.cursor = lcd.cursor == 0x27 ? 0x40 : lcd.cursor == 0x67 ? 0x00 : lcd.cursor + 1;
    }
    return INSTRUCTION_US;
}

static void latch(avr_t *avr, uint8_t pins)
{
    uint8_t value = pins & 0xF0;

    if (avr->cycle < lcd.busy_until)
        puts("complaint the display was written to while busy");
    if (lcd.four_bits) {
        lcd.has_high_half = !lcd.has_high_half;
        if (lcd.has_high_half) {
            lcd.high_half = value;
            return;
        }
        value = lcd.high_half | value >> 4;
    }
    lcd.busy_until = avr->cycle + CYCLES_PER_US * (pins & REGISTER_SELECT ? store(value) : instruct(value));
    lcd.changed_at = avr->cycle;
    if (!lcd.changed)
        puts("drawing");
    lcd.changed = true;
}

static void expand(avr_t *avr, uint8_t pins)
{
    if (pins & ~lcd.pins & ENABLE && (pins ^ lcd.pins) & (REGISTER_SELECT | READ))
        puts("complaint RS or R/W changed as E rose");
    if (lcd.pins & ~pins & ENABLE && !(lcd.pins & READ))
        latch(avr, lcd.pins);
    lcd.pins = pins;
}

static void on_bus(avr_irq_t *irq, uint32_t value, void *parameter)
{
    avr_t *avr = parameter;
    avr_twi_msg_irq_t message = {.u.v = value};
    uint8_t kind = message.u.twi.msg;

    if (kind & TWI_COND_STOP)
        lcd.selected = false;
    if (!(kind & (TWI_COND_START | TWI_COND_WRITE)))
        return;
    avr->cycle += MISSING_US_PER_BYTE * CYCLES_PER_US;
    if (kind & TWI_COND_START)
        lcd.selected = lcd.address && message.u.twi.addr == lcd.address << 1;
    if (!lcd.selected)
        return;
    avr_raise_irq(irq - TWI_IRQ_OUTPUT + TWI_IRQ_INPUT, avr_twi_irq_msg(TWI_COND_ACK, lcd.address << 1, 1));
    if (kind & TWI_COND_WRITE)
        expand(avr, message.u.twi.data);
}

/* On a bus that is held low, no action ever finishes. */
static uint8_t read_control(avr_t *avr, avr_io_addr_t address, void *parameter)
{
    return bus_jammed ? avr->data[address] & ~TWINT : avr->data[address];
}

void lcd_attach(avr_t *avr)
{
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_OUTPUT), on_bus, avr);
    avr_register_io_read(avr, TWCR, read_control, NULL);
}

void lcd_plug(avr_t *avr, uint8_t address)
{
    memset(&lcd, 0, sizeof lcd);
    lcd.address = address;
    lcd.pins = 0xFF;
    lcd.changed = true;
    lcd.busy_until = avr->cycle + POWER_UP_US * CYCLES_PER_US;
}

void lcd_jam(bool jammed)
{
    bus_jammed = jammed;
}

bool lcd_is_being_drawn(void)
{
    return lcd.changed;
}

void lcd_report(avr_t *avr)
{
    static const uint8_t row_start[] = {0x00, 0x40, 0x14, 0x54};
    bool legible = lcd.on && lcd.two_lines && lcd.pins & BACKLIGHT;

    if (!lcd.changed || avr->cycle - lcd.changed_at < STILL_MS * CYCLES_PER_MS)
        return;
    lcd.changed = false;
    printf("shows ");
    for (int cell = 0; cell < 80; cell++)
        printf("%02x", legible ? lcd.text[row_start[cell / 20] + cell % 20] : ' ');
    printf(" ");
    for (int row = 0; row < 64; row++)
        printf("%02x", lcd.glyphs[row]);
    puts("");
}
