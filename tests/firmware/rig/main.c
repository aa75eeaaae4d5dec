/*
 * rig PTY_DESCRIPTOR DISPLAY_ADDRESS START_ADDRESS SPEED EEPROM_FILE HEX_FILE...
 *
 * Runs at SPEED times real time until its input closes. A START_ADDRESS other than 0 is a bootloader's, and
 * then opening the pty resets the chip, as on a Nano. Each line of input is "DELAY_US ORDER [A [B]]", and is
 * obeyed that long after the one before:
 *
 *   pin NUMBER LEVEL   drive one of the Nano's pins D2 to D8
 *   reset [BYTES]      pull the reset pin, at once or after that many bytes on the UART
 *   hang               send the program into an endless loop
 *   display ADDRESS    plug in a display, or with 0 unplug it
 *   jam 1|0            hold the I2C bus low, or let go
 *   redraw             hold back the orders that follow until the display is being drawn
 *   speed TIMES        run at that many times real time
 *   mark               print "mark" and the monotonic time
 *
 * It prints "drawing", "shows CELLS GLYPHS", "lamp 1|0", "reset" and "complaint WORDS" as they happen.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <avr_eeprom.h>
#include <avr_ioport.h>
#include <sim_hex.h>
#include <sim_io.h>

#include "rig.h"

enum { EEPROM_SIZE = 1024, MCUSR = 0x54, EXTRF = 0x02, PORTB = 0x25, DDRB = 0x24, LAMP = 0x02, UNUSED_FLASH = 0x7000 };
enum { FIRST_PIN = 2, LAST_PIN = 8, MOST_LAG_MS = 20 };

static avr_t *avr;
static int speed;
static uint16_t levels = 0xFFFF;
static char orders[1 << 16];
static size_t orders_length;
static bool waiting, reset_wanted, hang_wanted, awaiting_redraw;

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void drive(int pin, bool forget_last_level)
{
    char port = pin < 8 ? 'D' : 'B';
    avr_ioport_external_t outside = {.name = port, .mask = pin < 8 ? 0xFC : 0x01, .value = levels >> (pin & 8)};
    avr_irq_t *irq = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), pin % 8);

    avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port), &outside);
    if (forget_last_level)
        irq->flags |= IRQ_FLAG_INIT;
    avr_raise_irq(irq, levels >> pin & 1);
}

static void after_any_reset(avr_io_t *io)
{
    for (int pin = FIRST_PIN; pin <= LAST_PIN; pin++)
        drive(pin, true);
    cable_after_reset();
    waiting = false;
}

static void pull_reset(void)
{
    avr_reset(avr);
    avr->data[MCUSR] = EXTRF;
    after_any_reset(NULL);
    reset_wanted = false;
    puts("reset");
}

static void hang(void)
{
    memcpy(avr->flash + UNUSED_FLASH, (uint8_t[]){0x78, 0x94, 0xFF, 0xCF}, 4); /* sei; rjmp . */
    avr->pc = UNUSED_FLASH;
    hang_wanted = false;
}

static void obey(const char *order, int a, int b)
{
    if (!strcmp(order, "pin")) {
        levels = (uint16_t)((levels & ~(1 << a)) | b << a);
        drive(a, false);
    } else if (!strcmp(order, "reset")) {
        reset_wanted = a == 0;
        cable_count_down(a);
    } else if (!strcmp(order, "hang")) {
        hang_wanted = true;
    } else if (!strcmp(order, "display")) {
        lcd_plug(avr, (uint8_t)a);
    } else if (!strcmp(order, "jam")) {
        lcd_jam(a);
    } else if (!strcmp(order, "redraw")) {
        awaiting_redraw = true;
    } else if (!strcmp(order, "speed")) {
        speed = a;
    } else if (!strcmp(order, "mark")) {
        printf("mark %f\n", seconds());
    } else {
        printf("complaint no such order as %s\n", order);
    }
}

/* Returns the delay of the first order in cycles, or 0 if none is ready. */
static avr_cycle_count_t next_delay(void)
{
    awaiting_redraw &= !lcd_is_being_drawn();
    return !awaiting_redraw && strchr(orders, '\n') ? 1 + strtoull(orders, NULL, 10) * CYCLES_PER_US : 0;
}

static avr_cycle_count_t obey_next(avr_t *unused, avr_cycle_count_t when, void *parameter)
{
    char order[16] = "", *end = strchr(orders, '\n');
    int a = 0, b = 0;

    *end++ = '\0';
    sscanf(orders, "%*u %15s %d %d", order, &a, &b);
    orders_length -= (size_t)(end - orders);
    memmove(orders, end, orders_length + 1);
    obey(order, a, b);
    waiting = next_delay();
    return waiting ? avr->cycle + next_delay() : 0;
}

static bool take_orders(void)
{
    size_t room = sizeof orders - 1 - orders_length;
    ssize_t count = room ? read(STDIN_FILENO, orders + orders_length, room) : -1;

    if (count > 0)
        orders[orders_length += (size_t)count] = '\0';
    if (!waiting && (waiting = next_delay()))
        avr_cycle_timer_register(avr, next_delay(), obey_next, NULL);
    return count != 0;
}

static void load_hex(const char *path)
{
    ihex_chunk_p chunks;
    int count = read_ihex_chunks(path, &chunks);

    /* Debian's build of Optiboot runs a few bytes past the end of flash. */
    for (int i = 0; i < count; i++)
        for (uint32_t at = 0; at < chunks[i].size && chunks[i].baseaddr + at <= avr->flashend; at++)
            avr->flash[chunks[i].baseaddr + at] = chunks[i].data[at];
}

static void report_lamp(void)
{
    static bool was_lit;
    bool lit = avr->data[PORTB] & avr->data[DDRB] & LAMP;

    if (lit != was_lit)
        printf("lamp %d\n", was_lit = lit);
}

static void keep_pace(void)
{
    static double due;
    double now = seconds();

    /* After being starved of CPU, it must not rush through the firmware's timeouts. */
    due = due < now - MOST_LAG_MS / 1e3 ? now : due + 1e-3 / speed;
    if (due > now)
        usleep((useconds_t)((due - now) * 1e6));
}

static void never_sleep(avr_t *unused, avr_cycle_count_t cycles) {}

int main(int argc, char **argv)
{
    static uint8_t eeprom[EEPROM_SIZE];
    static avr_io_t reset_listener = {.kind = "rig", .reset = after_any_reset};
    avr_eeprom_desc_t whole_eeprom = {.ee = eeprom, .size = EEPROM_SIZE};
    int eeprom_file = open(argv[5], O_RDWR | O_CREAT, 0600);

    setlinebuf(stdout);
    fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr->frequency = HZ;
    avr->sleep = never_sleep;
    avr->reset_pc = (avr_flashaddr_t)atoi(argv[3]);
    speed = atoi(argv[4]);
    avr->codeend = avr->flashend;
    for (int file = 6; file < argc; file++)
        load_hex(argv[file]);
    memset(eeprom, 0xFF, EEPROM_SIZE);
    (void)!read(eeprom_file, eeprom, EEPROM_SIZE);
    avr_ioctl(avr, AVR_IOCTL_EEPROM_SET, &whole_eeprom);
    avr_register_io(avr, &reset_listener);
    cable_attach(avr, atoi(argv[1]));
    if (avr->reset_pc)
        cable_watch_for_opening();
    lcd_attach(avr);
    lcd_plug(avr, (uint8_t)atoi(argv[2]));
    pull_reset();

    for (avr_cycle_count_t until = avr->cycle; take_orders();) {
        for (until += CYCLES_PER_MS; avr->cycle < until && !cable_count_ran_out();)
            if (avr_run(avr) >= cpu_Done) {
                puts("complaint the chip crashed");
                return 1;
            }
        cable_exchange(avr);
        if (cable_was_opened() || cable_count_ran_out() || reset_wanted)
            pull_reset();
        if (hang_wanted)
            hang();
        lcd_report(avr);
        report_lamp();
        keep_pace();
    }
    avr_ioctl(avr, AVR_IOCTL_EEPROM_GET, &whole_eeprom);
    return pwrite(eeprom_file, eeprom, EEPROM_SIZE, 0) != EEPROM_SIZE;
}
