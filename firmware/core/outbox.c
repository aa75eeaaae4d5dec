#include "outbox.h"

#include "board.h"

#define RESEND_MS 150

bool outbox_add(struct outbox *outbox, struct input input)
{
    if (outbox->count == OUTBOX_SIZE)
        return false;
    /* Never 0, which is how the Pi says that it has had no input. */
    outbox->last_sequence = outbox->last_sequence % UINT16_MAX + 1;
    input.sequence = outbox->last_sequence;
    outbox->inputs[(outbox->first + outbox->count++) % OUTBOX_SIZE] = input;
    return true;
}

void outbox_acknowledge(struct outbox *outbox, uint16_t sequence)
{
    if (!outbox->in_flight || outbox->inputs[outbox->first].sequence != sequence)
        return;
    outbox->first = (outbox->first + 1) % OUTBOX_SIZE;
    outbox->count--;
    outbox->in_flight = false;
}

void outbox_clear(struct outbox *outbox)
{
    outbox->count = 0;
    outbox->in_flight = false;
}

void outbox_work(struct outbox *outbox)
{
    if (outbox->count == 0 || (outbox->in_flight && millis_since(outbox->sent_at) < RESEND_MS))
        return;
    outbox->resent += outbox->in_flight;
    outbox->in_flight = true;
    outbox->sent_at = board_millis();
    message_send(&outbox->inputs[outbox->first].header, board_send);
}
