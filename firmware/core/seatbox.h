/* A seat box: it shows the screens that the Pi sends, and sends back what the player does. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "display.h"
#include "frame.h"
#include "outbox.h"
#include "selftest.h"

struct seatbox {
    struct display display;
    struct deframer deframer;
    struct outbox outbox;
    struct selftest selftest;
    uint8_t seat;
    uint32_t boot;
    bool hung;
    bool lamp;
    uint32_t revision;      /* of the last screen received, or 0 while there is no table */
    uint32_t revision_seen; /* of the last screen that was wholly drawn */
    int16_t unsent_detents;
    uint16_t overflowed;
    uint16_t painted_at;
    uint16_t drew_at;
    uint16_t reported_at;
    bool report_due;
};

/* `hung` says that the watchdog caused this start. */
void seatbox_start(struct seatbox *box, bool hung);

/* One turn of the main loop. False means that nothing is left to do before the next interrupt. */
bool seatbox_work(struct seatbox *box);
