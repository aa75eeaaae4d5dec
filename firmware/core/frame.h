/* SLIP framing (RFC 1055) round a payload and its CRC-32. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define LONGEST_PAYLOAD 96
#define CRC_SIZE 4

struct deframer {
    uint8_t bytes[LONGEST_PAYLOAD + CRC_SIZE];
    uint8_t length;
    uint32_t crc;
    bool escaping;
    bool spoiled;
    uint16_t damaged;
};

/* If this byte ends a sound frame, returns the length of its payload, which is then in `bytes`. Otherwise 0. */
uint8_t deframer_feed(struct deframer *deframer, uint8_t byte);

void frame_send(const uint8_t *payload, uint8_t length, void (*send)(uint8_t));
