/* Which of the Nano's pins does what. A test holds docs/guides/builder-seats.md and the wiring diagram to this. */
#pragma once

/* Each is a port's letter and a bit. Every switch closes to ground. */
#define PIN_DIAL_A D, 2
#define PIN_DIAL_B D, 3
#define PIN_BACK D, 4
#define PIN_UP D, 5
#define PIN_DOWN D, 6
#define PIN_CHOOSE D, 7
#define PIN_DIAL_PUSH B, 0
#define PIN_LAMP B, 1
#define PIN_SDA C, 4
#define PIN_SCL C, 5

/* The second level lets a pin's name expand into its two parts. */
#define PIN_BIT(...) PIN_BIT_(__VA_ARGS__)
#define PIN_BIT_(port, bit) (1 << (bit))
#define PIN_REGISTER(kind, ...) PIN_REGISTER_(kind, __VA_ARGS__)
#define PIN_REGISTER_(kind, port, bit) kind##port

#define SET_HIGH(pin) (PIN_REGISTER(PORT, pin) |= PIN_BIT(pin))
#define SET_LOW(pin) (PIN_REGISTER(PORT, pin) &= (uint8_t)~PIN_BIT(pin))
#define MAKE_OUTPUT(pin) (PIN_REGISTER(DDR, pin) |= PIN_BIT(pin))
#define MAKE_INPUT(pin) (PIN_REGISTER(DDR, pin) &= (uint8_t)~PIN_BIT(pin))
#define IS_LOW(pin) (!(PIN_REGISTER(PIN, pin) & PIN_BIT(pin)))
