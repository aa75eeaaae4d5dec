/* The buttons, the dial and the lamp, and the millisecond tick that samples the buttons. */
#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <util/atomic.h>
#include <util/delay.h>

#include "board.h"
#include "chip.h"
#include "pins.h"

#define TICK_PRESCALER 64
#define PULL_UP_SETTLING_US 100

static struct controls controls;
static volatile uint16_t millis;

uint8_t board_buttons(void)
{
    return IS_LOW(PIN_BACK) << CONTROL_BACK | IS_LOW(PIN_UP) << CONTROL_UP | IS_LOW(PIN_DOWN) << CONTROL_DOWN |
           IS_LOW(PIN_CHOOSE) << CONTROL_CHOOSE | IS_LOW(PIN_DIAL_PUSH) << CONTROL_DIAL;
}

ISR(TIMER0_COMPA_vect)
{
    millis++;
    controls_sample_buttons(&controls, board_buttons());
}

ISR(PCINT2_vect)
{
    controls_sample_dial(&controls, IS_LOW(PIN_DIAL_A) | IS_LOW(PIN_DIAL_B) << 1);
}

void panel_start(void)
{
    SET_HIGH(PIN_BACK);
    SET_HIGH(PIN_UP);
    SET_HIGH(PIN_DOWN);
    SET_HIGH(PIN_CHOOSE);
    SET_HIGH(PIN_DIAL_PUSH);
    SET_HIGH(PIN_DIAL_A);
    SET_HIGH(PIN_DIAL_B);
    MAKE_OUTPUT(PIN_LAMP);
    _delay_us(PULL_UP_SETTLING_US);
    /* A button held through a restart is not pressed a second time. */
    controls.held = board_buttons();

    /* Pin change group 2 is port D, where the dial must therefore be. */
    PCMSK2 = PIN_BIT(PIN_DIAL_A) | PIN_BIT(PIN_DIAL_B);
    PCICR = _BV(PCIE2);

    TCCR0A = _BV(WGM01);
    TCCR0B = _BV(CS01) | _BV(CS00);
    OCR0A = F_CPU / TICK_PRESCALER / 1000 - 1;
    TIMSK0 = _BV(OCIE0A);
}

struct gestures board_take_gestures(void)
{
    struct gestures taken;
    ATOMIC_BLOCK(ATOMIC_FORCEON) {
        taken = controls.gestures;
        controls.gestures = (struct gestures){0};
    }
    return taken;
}

void board_lamp(bool lit)
{
    if (lit)
        SET_HIGH(PIN_LAMP);
    else
        SET_LOW(PIN_LAMP);
}

uint16_t board_millis(void)
{
    uint16_t now;
    ATOMIC_BLOCK(ATOMIC_FORCEON) {
        now = millis;
    }
    return now;
}

void board_wait_ms(uint8_t at_least)
{
    uint16_t start = board_millis();
    while (millis_since(start) <= at_least)
        sleep_mode();
}
