/* The UART, buffered both ways by interrupts. */
#include <avr/interrupt.h>

#include "board.h"
#include "chip.h"
#include "message.h"

/* A power of two, so that the counts may wrap. It holds a whole screen. */
#define RING_SIZE 128

/* One side only ever advances `added` and the other only `taken`, so neither needs a lock. */
struct ring {
    volatile uint8_t bytes[RING_SIZE];
    volatile uint8_t added;
    volatile uint8_t taken;
};

static struct ring incoming, outgoing;

static bool ring_add(struct ring *ring, uint8_t byte)
{
    if ((uint8_t)(ring->added - ring->taken) == RING_SIZE)
        return false;
    ring->bytes[ring->added % RING_SIZE] = byte;
    ring->added++;
    return true;
}

static bool ring_take(struct ring *ring, uint8_t *byte)
{
    if (ring->added == ring->taken)
        return false;
    *byte = ring->bytes[ring->taken % RING_SIZE];
    ring->taken++;
    return true;
}

/* A byte that finds no room spoils its frame, which the Pi then sends again. */
ISR(USART_RX_vect)
{
    ring_add(&incoming, UDR0);
}

ISR(USART_UDRE_vect)
{
    uint8_t byte;
    if (ring_take(&outgoing, &byte))
        UDR0 = byte;
    else
        UCSR0B &= (uint8_t)~_BV(UDRIE0);
}

void serial_start(void)
{
    UCSR0A = _BV(U2X0);
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UBRR0 = (F_CPU + 4 * BAUD_RATE) / (8 * BAUD_RATE) - 1;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

bool board_receive(uint8_t *byte)
{
    return ring_take(&incoming, byte);
}

void board_send(uint8_t byte)
{
    while (!ring_add(&outgoing, byte)) {
    }
    UCSR0B |= _BV(UDRIE0);
}
