/* The UART, bridged to the near end of a pty. */
#define _GNU_SOURCE
#include <poll.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <termios.h>
#include <unistd.h>

#include <avr_uart.h>
#include <sim_io.h>

#include "rig.h"

enum { UCSR0A = 0xC0, U2X0 = 0x02, UBRR0L = 0xC4, UBRR0H = 0xC5, MOST_BAUD_ERROR_PERCENT = 4, BITS_PER_BYTE = 10 };

static struct {
    int descriptor, openings, count_down;
    avr_uart_t *uart;
    avr_irq_t *input;
    uint8_t outgoing[256], incoming[256];
    int sent, received, fed;
    bool full, ran_out;
} cable;

static void count_byte(void)
{
    if (cable.count_down && --cable.count_down == 0)
        cable.ran_out = true;
}

static void on_output(avr_irq_t *irq, uint32_t byte, void *parameter)
{
    if (cable.sent < (int)sizeof cable.outgoing)
        cable.outgoing[cable.sent++] = (uint8_t)byte;
    count_byte();
}

static void on_flow(avr_irq_t *irq, uint32_t value, void *full)
{
    cable.full = full && value;
}

static int cycles_per_bit(avr_t *avr)
{
    return (avr->data[UCSR0A] & U2X0 ? 8 : 16) * (1 + avr->data[UBRR0L] + 256 * avr->data[UBRR0H]);
}

/* A pty carries bytes at any speed, so the two ends' settings are compared here. */
static bool speeds_agree(avr_t *avr)
{
    struct termios settings;
    tcgetattr(cable.descriptor, &settings);
    speed_t code = cfgetospeed(&settings);
    int far = code == B57600 ? 57600 : code == B115200 ? 115200 : 0;
    int near = HZ / cycles_per_bit(avr);
    return 100 * abs(near - far) <= MOST_BAUD_ERROR_PERCENT * far;
}

static void garble(avr_t *avr, uint8_t *bytes, int count)
{
    if (count > 0 && !speeds_agree(avr))
        while (count--)
            bytes[count] = (uint8_t)(bytes[count] << 3 | 0x86);
}

void cable_attach(avr_t *avr, int descriptor)
{
    uint32_t no_printing_or_napping = 0;
    avr_irq_t *irqs = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), 0);

    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_printing_or_napping);
    avr_irq_register_notify(irqs + UART_IRQ_OUTPUT, on_output, NULL);
    avr_irq_register_notify(irqs + UART_IRQ_OUT_XON, on_flow, NULL);
    avr_irq_register_notify(irqs + UART_IRQ_OUT_XOFF, on_flow, &cable);
    for (avr_io_t *io = avr->io_port; io; io = io->next)
        if (io->irq == irqs)
            cable.uart = (avr_uart_t *)io;
    cable.input = irqs + UART_IRQ_INPUT;
    cable.descriptor = descriptor;
    cable.openings = -1;
}

void cable_watch_for_opening(void)
{
    cable.openings = inotify_init1(IN_NONBLOCK);
    inotify_add_watch(cable.openings, ptsname(cable.descriptor), IN_OPEN);
}

bool cable_was_opened(void)
{
    char events[256];
    return cable.openings >= 0 && read(cable.openings, events, sizeof events) > 0;
}

void cable_exchange(avr_t *avr)
{
    struct pollfd pty = {cable.descriptor, POLLIN, 0};

    /* simavr gives each byte the time of a parity bit, which 8N1 does not have. */
    cable.uart->cycles_per_byte = BITS_PER_BYTE * cycles_per_bit(avr);
    poll(&pty, 1, 0);
    if (cable.sent && !(pty.revents & POLLHUP)) {
        garble(avr, cable.outgoing, cable.sent);
        /* As on a real cable, bytes that nobody reads are lost. */
        (void)!write(cable.descriptor, cable.outgoing, cable.sent);
    }
    cable.sent = 0;
    if (pty.revents & POLLIN && cable.fed >= cable.received) {
        cable.fed = 0;
        cable.received = (int)read(cable.descriptor, cable.incoming, sizeof cable.incoming);
        garble(avr, cable.incoming, cable.received);
    }
    while (cable.fed < cable.received && !cable.full && !cable.ran_out) {
        avr_raise_irq(cable.input, cable.incoming[cable.fed++]);
        count_byte();
    }
}

void cable_after_reset(void)
{
    cable.full = cable.ran_out = false;
}

void cable_count_down(int bytes)
{
    cable.count_down = bytes;
}

bool cable_count_ran_out(void)
{
    return cable.ran_out;
}
