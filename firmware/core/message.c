#include "message.h"

#include <string.h>

#include "frame.h"

_Static_assert(sizeof(union message) <= LONGEST_PAYLOAD, "every message fits a frame");

static uint8_t size_of(uint8_t kind)
{
    switch (kind) {
    case KIND_STATUS:
        return sizeof(struct status);
    case KIND_INPUT:
        return sizeof(struct input);
    case KIND_PAINT:
        return sizeof(struct paint);
    case KIND_ASSIGN:
        return sizeof(struct assign);
    default:
        return 0;
    }
}

bool message_decode(union message *message, const uint8_t *payload, uint8_t length)
{
    if (length < sizeof(struct header) || length > sizeof *message)
        return false;
    memcpy(message, payload, length);
    return message->header.version == PROTOCOL_VERSION && length == size_of(message->header.kind);
}

void message_send(const struct header *header, void (*send)(uint8_t))
{
    frame_send((const uint8_t *)header, size_of(header->kind), send);
}
