#include "identity.h"

#include "board.h"

enum { AT_SEAT, AT_SEAT_CHECK, AT_BOOTS };

/* A blank EEPROM, another sketch's data or a write cut short all fail the check, and mean no seat. */
#define CHECK_MASK 0xA5
#define BOOTS_SIZE 4

uint8_t identity_seat(void)
{
    uint8_t seat = board_recall(AT_SEAT);
    return (seat ^ CHECK_MASK) == board_recall(AT_SEAT_CHECK) ? seat : NO_SEAT;
}

void identity_keep_seat(uint8_t seat)
{
    board_store(AT_SEAT, seat);
    board_store(AT_SEAT_CHECK, seat ^ CHECK_MASK);
}

uint32_t identity_count_boot(void)
{
    uint32_t boots = 0;
    for (uint8_t i = 0; i < BOOTS_SIZE; i++)
        boots = boots << 8 | board_recall(AT_BOOTS + i);
    boots++;
    /* High byte first, so that a power cut part-way through skips numbers rather than repeating them. */
    for (uint8_t i = 0; i < BOOTS_SIZE; i++)
        board_store(AT_BOOTS + i, (uint8_t)(boots >> 8 * (BOOTS_SIZE - 1 - i)));
    return boots;
}
