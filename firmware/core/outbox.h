/* Inputs that the Pi has yet to acknowledge, oldest first. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "message.h"

#define OUTBOX_SIZE 8

struct outbox {
    struct input inputs[OUTBOX_SIZE];
    uint8_t first;
    uint8_t count;
    uint16_t last_sequence;
    bool in_flight;
    uint16_t sent_at;
    uint16_t resent;
};

/* Numbers the input and keeps it. False if there is no room. */
bool outbox_add(struct outbox *outbox, struct input input);

void outbox_acknowledge(struct outbox *outbox, uint16_t sequence);
void outbox_clear(struct outbox *outbox);

/* Sends the oldest input, if it is new or its answer is overdue. */
void outbox_work(struct outbox *outbox);
