#include "seatbox.h"

#include <string.h>

#include "board.h"
#include "identity.h"

enum { GREETING_MS = 250, HEARTBEAT_MS = 1000, LOST_MS = 4000, BLINK_MS = 256 };
enum { MOST_DETENTS = 30000, FURTHEST_ECHO = 1024 };

/* A press is known only after its contact has settled, and must not be credited to a screen drawn meanwhile. */
#define UNSEEN_MS (2 * DEBOUNCE_MS)

static struct header header_of(const struct seatbox *box, enum kind kind)
{
    return (struct header){PROTOCOL_VERSION, kind, box->seat, box->boot};
}

/* Inputs still waiting are dropped: a press must not land long after the player has given up on it. */
static void leave_table(struct seatbox *box, const char *title, const char *advice)
{
    char seat[] = "Seat ?";

    outbox_clear(&box->outbox);
    box->revision = box->revision_seen = 0;
    box->unsent_detents = 0;
    box->lamp = false;
    seat[sizeof seat - 2] = (char)('0' + box->seat % 10);
    display_write_row(&box->display, 0, title);
    display_write_row(&box->display, 1, advice);
    display_write_row(&box->display, 2, "");
    display_write_row(&box->display, 3, box->seat == NO_SEAT ? "No seat yet" : seat);
}

static void await_table(struct seatbox *box)
{
    leave_table(box, "Wonder Table", "Waiting for the Pi");
    box->report_due = true;
}

/* Revisions rise by small steps from a random start, so one that is just behind ours is an old frame repeated. */
static bool is_echo(const struct seatbox *box, const struct paint *paint)
{
    return paint->revision < box->revision && box->revision - paint->revision <= FURTHEST_ECHO;
}

static void take_paint(struct seatbox *box, const struct paint *paint)
{
    display_write(&box->display, 0, paint->cells, CELLS);
    box->revision = paint->revision;
    box->lamp = paint->lamp;
    box->painted_at = board_millis();
    box->report_due = true;
    outbox_acknowledge(&box->outbox, paint->acknowledged);
}

static void obey(struct seatbox *box, const union message *message)
{
    if (message->header.seat != box->seat || message->header.boot != box->boot)
        return;
    if (message->header.kind == KIND_PAINT && !is_echo(box, &message->paint)) {
        take_paint(box, &message->paint);
    } else if (message->header.kind == KIND_ASSIGN) {
        box->seat = message->assign.new_seat;
        identity_keep_seat(box->seat);
        await_table(box);
    }
}

static void listen(struct seatbox *box)
{
    union message message;
    uint8_t byte;

    while (board_receive(&byte)) {
        uint8_t length = deframer_feed(&box->deframer, byte);
        if (message_decode(&message, box->deframer.bytes, length))
            obey(box, &message);
    }
    if (box->revision && millis_since(box->painted_at) >= LOST_MS)
        leave_table(box, "Table lost", "Presses do not count");
}

static bool post(struct seatbox *box, enum control control, int16_t detents)
{
    struct input input = {header_of(box, KIND_INPUT), 0, box->revision_seen, control, detents};
    return outbox_add(&box->outbox, input);
}

static int16_t limited(int32_t detents)
{
    return (int16_t)(detents > MOST_DETENTS ? MOST_DETENTS : detents < -MOST_DETENTS ? -MOST_DETENTS : detents);
}

/* Detents add up while an input is on its way, so the fastest spin cannot fill the outbox. */
static void take_gestures(struct seatbox *box)
{
    struct gestures gestures = board_take_gestures();

    if (!box->revision)
        return;
    box->unsent_detents = limited((int32_t)box->unsent_detents + gestures.detents);
    if (box->unsent_detents && (gestures.pressed || !box->outbox.count) && post(box, CONTROL_TURN, box->unsent_detents))
        box->unsent_detents = 0;
    for (uint8_t button = 0; button < BUTTON_COUNT; button++)
        if (gestures.pressed >> button & 1 && !post(box, button, 0))
            box->overflowed++;
}

static void report(struct seatbox *box)
{
    if (!box->report_due && millis_since(box->reported_at) < (box->revision ? HEARTBEAT_MS : GREETING_MS))
        return;
    struct status status = {
        .header = header_of(box, KIND_STATUS),
        .revision = box->revision,
        .display_ok = display_is_present(&box->display),
        .hung = box->hung,
        .damaged = box->deframer.damaged,
        .resent = box->outbox.resent,
        .overflowed = box->overflowed,
    };
    message_send(&status.header, board_send);
    box->reported_at = board_millis();
    box->report_due = false;
}

void seatbox_start(struct seatbox *box, bool hung)
{
    memset(box, 0, sizeof *box);
    box->hung = hung;
    box->seat = identity_seat();
    box->boot = identity_count_boot();
    display_start(&box->display);
    selftest_start(&box->selftest);
    await_table(box);
}

bool seatbox_work(struct seatbox *box)
{
    if (box->selftest.running) {
        selftest_work(&box->selftest, &box->display);
        if (!box->selftest.running)
            await_table(box);
        return display_work(&box->display);
    }

    /* Gestures first: they were made on the screen that was there before anything now arriving. */
    take_gestures(box);
    listen(box);
    outbox_work(&box->outbox);
    report(box);

    bool drawing = display_work(&box->display);
    if (drawing)
        box->drew_at = board_millis();
    if (display_is_present(&box->display)) {
        if (millis_since(box->drew_at) >= UNSEEN_MS)
            box->revision_seen = box->revision;
        board_lamp(box->lamp);
    } else {
        /* The lamp is the only way left to show a fault. The Pi refuses a choice made on revision 0. */
        box->revision_seen = 0;
        board_lamp(board_millis() & BLINK_MS);
    }
    return drawing;
}
