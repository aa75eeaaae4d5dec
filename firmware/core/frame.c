#include "frame.h"

enum { END = 0xC0, ESCAPE = 0xDB, ESCAPED_END = 0xDC, ESCAPED_ESCAPE = 0xDD };

#define CRC_POLYNOMIAL 0xEDB88320UL
/* The CRC of any payload followed by its own CRC. */
#define CRC_RESIDUE 0x2144DF1CUL

/* The CRC of no bytes is 0. It is extended while each byte is on the wire, so a frame's end waits for no sum. */
static uint32_t extend_crc(uint32_t crc, uint8_t byte)
{
    crc = ~crc ^ byte;
    for (uint8_t bit = 0; bit < 8; bit++)
        crc = crc & 1 ? (crc >> 1) ^ CRC_POLYNOMIAL : crc >> 1;
    return ~crc;
}

static uint8_t finish(struct deframer *deframer)
{
    uint8_t length = deframer->length;
    uint32_t crc = deframer->crc;
    bool spoiled = deframer->spoiled || deframer->escaping;

    deframer->length = 0;
    deframer->crc = 0;
    deframer->spoiled = deframer->escaping = false;
    if (!spoiled && length > CRC_SIZE && crc == CRC_RESIDUE)
        return length - CRC_SIZE;
    if (spoiled || length > 0)
        deframer->damaged++;
    return 0;
}

static void keep(struct deframer *deframer, uint8_t byte)
{
    deframer->crc = extend_crc(deframer->crc, byte);
    if (deframer->length < sizeof deframer->bytes)
        deframer->bytes[deframer->length++] = byte;
    else
        deframer->spoiled = true;
}

uint8_t deframer_feed(struct deframer *deframer, uint8_t byte)
{
    if (byte == END)
        return finish(deframer);
    if (deframer->escaping) {
        deframer->escaping = false;
        deframer->spoiled |= byte != ESCAPED_END && byte != ESCAPED_ESCAPE;
        keep(deframer, byte == ESCAPED_END ? END : ESCAPE);
    } else if (byte == ESCAPE) {
        deframer->escaping = true;
    } else {
        keep(deframer, byte);
    }
    return 0;
}

static void send_escaped(uint8_t byte, void (*send)(uint8_t))
{
    if (byte == END || byte == ESCAPE) {
        send(ESCAPE);
        byte = byte == END ? ESCAPED_END : ESCAPED_ESCAPE;
    }
    send(byte);
}

void frame_send(const uint8_t *payload, uint8_t length, void (*send)(uint8_t))
{
    uint32_t crc = 0;

    send(END);
    for (uint8_t i = 0; i < length; i++) {
        send_escaped(payload[i], send);
        crc = extend_crc(crc, payload[i]);
    }
    for (uint8_t i = 0; i < CRC_SIZE; i++, crc >>= 8)
        send_escaped((uint8_t)crc, send);
    send(END);
}
