/*
 * The portable firmware on this computer, to be run under sanitizers. It reads bytes from standard input.
 *
 *   codec   prints each message's fields and its frame as encoded again, then the count of damaged frames
 *   box     feeds them to a whole seat box, while its buttons and dial are mashed and its display comes and goes
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board.h"
#include "seatbox.h"

static uint16_t millis;
static uint8_t eeprom[256];
static struct controls controls;
static int bytes_this_turn;

static void print_byte(uint8_t byte)
{
    printf("%02x", byte);
}

uint16_t board_millis(void) { return millis; }
void board_wait_ms(uint8_t at_least) { millis += at_least; }
void board_send(uint8_t byte) { print_byte(byte); }
bool board_i2c_write(uint8_t address, const uint8_t *bytes, uint8_t count) { return rand() % 1000; }
uint8_t board_recall(uint8_t address) { return eeprom[address]; }
void board_store(uint8_t address, uint8_t value) { eeprom[address] = value; }
void board_lamp(bool lit) {}
uint8_t board_buttons(void) { return 1 << CONTROL_BACK | 1 << CONTROL_CHOOSE; }

bool board_receive(uint8_t *byte)
{
    return bytes_this_turn-- > 0 && fread(byte, 1, 1, stdin);
}

struct gestures board_take_gestures(void)
{
    struct gestures taken = controls.gestures;
    controls.gestures = (struct gestures){0};
    return taken;
}

static void print_fields(const union message *m)
{
    printf("%u %u %" PRIu32 " ", m->header.kind, m->header.seat, m->header.boot);
    switch (m->header.kind) {
    case KIND_STATUS:
        printf("%" PRIu32 " %u %u %u %u %u ", m->status.revision, m->status.display_ok, m->status.hung,
               m->status.damaged, m->status.resent, m->status.overflowed);
        break;
    case KIND_INPUT:
        printf("%u %" PRIu32 " %u %d ", m->input.sequence, m->input.revision, m->input.control, m->input.detents);
        break;
    case KIND_PAINT:
        printf("%u %" PRIu32 " %u ", m->paint.acknowledged, m->paint.revision, m->paint.lamp);
        for (int cell = 0; cell < CELLS; cell++)
            print_byte(m->paint.cells[cell]);
        printf(" ");
        break;
    default:
        printf("%u ", m->assign.new_seat);
    }
}

static void run_codec(void)
{
    struct deframer deframer = {0};
    union message message;

    for (int byte; (byte = getchar()) != EOF;) {
        uint8_t length = deframer_feed(&deframer, (uint8_t)byte);
        if (message_decode(&message, deframer.bytes, length)) {
            print_fields(&message);
            message_send(&message.header, print_byte);
            puts("");
        }
    }
    printf("%u\n", deframer.damaged);
}

static void run_box(void)
{
    struct seatbox box;

    seatbox_start(&box, false);
    for (unsigned turn = 0; !feof(stdin); turn++) {
        uint8_t buttons = (uint8_t)rand() % (1 << BUTTON_COUNT);
        /* Left alone at times, which is how the self-test ends. */
        for (int sample = turn % 1000 < 500 ? rand() % 30 : 0; sample > 0; sample--) {
            controls_sample_buttons(&controls, buttons);
            controls_sample_dial(&controls, (uint8_t)rand());
        }
        millis += (uint16_t)(rand() % 200);
        bytes_this_turn = rand() % 100;
        seatbox_work(&box);
    }
}

int main(int argc, char **argv)
{
    strcmp(argv[1], "codec") == 0 ? run_codec() : run_box();
}
