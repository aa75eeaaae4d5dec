/* The messages of docs/reference/seat-protocol.md, laid out as they are on the wire. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PROTOCOL_VERSION 1
#define BAUD_RATE 57600UL
#define COLUMNS 20
#define ROWS 4
#define CELLS (COLUMNS * ROWS)

#define PACKED __attribute__((packed))
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the wire is little-endian");

enum kind { KIND_NONE, KIND_STATUS, KIND_INPUT, KIND_PAINT, KIND_ASSIGN };

struct PACKED header {
    uint8_t version;
    uint8_t kind;
    uint8_t seat;
    uint32_t boot;
};

struct PACKED status {
    struct header header;
    uint32_t revision;
    uint8_t display_ok;
    uint8_t hung;
    uint16_t damaged;
    uint16_t resent;
    uint16_t overflowed;
};

struct PACKED input {
    struct header header;
    uint16_t sequence;
    uint32_t revision;
    uint8_t control;
    int16_t detents;
};

struct PACKED paint {
    struct header header;
    uint16_t acknowledged;
    uint32_t revision;
    uint8_t lamp;
    uint8_t cells[CELLS];
};

struct PACKED assign {
    struct header header;
    uint8_t new_seat;
};

union PACKED message {
    struct header header;
    struct status status;
    struct input input;
    struct paint paint;
    struct assign assign;
};

/* Copies a payload into `message`. False if it is no message of this version. */
bool message_decode(union message *message, const uint8_t *payload, uint8_t length);

/* Sends the message that begins with this header. */
void message_send(const struct header *header, void (*send)(uint8_t));
