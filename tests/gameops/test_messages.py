"""Messages and calls: on a table's own routes, over a link that loses things, and through Mosquitto."""

from functools import partial
from random import Random

import pytest

from pi_app.gameops.alerts import RUNNER_SECONDS
from pi_app.gameops.messages.copies import ThreadCopies
from pi_app.gameops.messages.thread import LONGEST_MESSAGE, MESSAGES_AT_ONCE, Message, TableThread
from pi_app.games.interface import Role
from pi_app.service.hardware import Hardware
from pi_app.simulator.panel import SimulatedPanel
from tests.gameops.cuts import CUTS, talk_through_cuts
from tests.gameops.rig import fail, texts_of, thread_of
from tests.support.tables import eventually


def say(served, text, holder="ref", **fields):
    return served.post("/api/messages", {"text": text, **fields}, holder)


def alerts_of(served):
    return served.get("/gameops/detail", "gameops").json["vitals"]["alerts"]


def test_a_thread_keeps_its_order_and_its_receipts_across_a_restart(served):
    asked = say(served, "How long is the queue?", "gameops").json
    say(served, ' <b>Twelve</b> & "growing" 🔥 ')
    assert [message["seen"] for message in thread_of(served)] == [True, False]
    before = thread_of(served)

    served.restart()

    assert thread_of(served) == before
    assert [(each["from"], each["role"], each["text"]) for each in before] == [
        ("GameOps", "gameops", "How long is the queue?"),
        ("A ref", "ref", '<b>Twelve</b> & "growing" 🔥'),
    ]
    assert before[0]["id"] == asked["id"]


def test_a_message_sent_twice_with_one_id_is_stored_once(served):
    first = say(served, "Stop play", "gameops", id="one").json
    served.restart()

    assert say(served, "Stop play", "gameops", id="one").json == first
    assert say(served, "Mine", id="one").json["code"] == "id_taken"
    assert texts_of(served) == ["Stop play"]


def test_what_cannot_be_sent_is_refused_with_the_reason(served):
    assert say(served, " \n").json["code"] == "empty_message"
    assert f"at most {LONGEST_MESSAGE}" in say(served, "x" * (LONGEST_MESSAGE + 1)).json["error"]
    assert say(served, "", kind="pause").json["code"] == "bad_kind"
    assert say(served, "", "gameops", kind="call").json["code"] == "bad_kind"
    assert [say(served, "Hello", holder).status for holder in (None, "seat1")] == [401, 403]
    assert thread_of(served) == []
    assert say(served, "🔥" * LONGEST_MESSAGE).status == 200


def test_a_message_that_is_not_on_disk_is_not_shown(served, full_disk):
    full_disk()

    assert say(served, "Hello").status == 503
    assert thread_of(served) == []


def test_an_answer_covers_only_what_its_sender_had_read(served):
    first = say(served, "Are you busy?", "gameops").json
    say(served, "Stop play now", "gameops")

    say(served, "Not very", answers=first["id"])

    assert [message["answered"] for message in thread_of(served)] == [True, False, False]


def test_a_refs_call_is_an_alert_whose_note_comes_back_as_a_message(serve, time):
    served = serve(clock=time.clock())
    say(served, "A fight", kind="call")
    (alert,) = alerts_of(served)
    assert (alert["call"], alert["text"], alert["stage"]) == (True, "A fight", "sent")
    time.advance(RUNNER_SECONDS)
    assert "Send a runner" in served.service.checks.named("GameOps").detail

    for _ in range(2):
        served.post("/gameops/acknowledge", {"table": "", "keys": [alert["key"]], "note": "Amy is coming"}, "gameops")

    served.restart()
    assert alerts_of(served)[0]["stage"] == "acknowledged"
    assert [(each["text"], each["answered"]) for each in thread_of(served)[1:]] == [("Amy is coming", False)]


def test_a_cancelled_call_is_retracted_and_a_streaks_is_not(served):
    fail(served.command, 7)
    say(served, "", kind="call")

    say(served, "", kind="cancel")

    assert sorted((each["seq"], each["stage"]) for each in alerts_of(served) if each["call"]) == [
        (0, "retracted"),
        (7, "sent"),
    ]


def test_the_panels_lamp_blinks_until_a_ref_answers(serve):
    wires = SimulatedPanel()
    served = serve(hardware=Hardware(pins=wires.pins))

    asked = say(served, "Stop play", "gameops").json

    for lit in (True, False, True):
        eventually(lambda lit=lit: wires.ready_lamp == lit)
    served.post("/api/messages/receipts", {"answered": asked["id"]})
    assert not served.service.alerts.messages.waits_for_refs()
    eventually(lambda: not wires.ready_lamp)


def test_a_new_event_begins_with_no_messages(supervise):
    table = supervise()
    table.post("/api/messages", {"text": "Last year's"})

    table.restart_by("/ref/care/new-event")

    assert thread_of(table) == []


class UnreliableLink:
    """A table's thread and the console's copy. Each is given any of the other's last ten reports, or none."""

    def __init__(self, table, folder, rng):
        self._table, self._folder, self._rng, self._updates, self._replies = table, folder, rng, [], []
        self.sent = {Role.REF: [], Role.GAMEOPS: []}
        self.restart_table()
        self.restart_console()

    def restart_table(self):
        self.own = TableThread(self._table, self._folder)
        self._cursor = self.own.thread.last_id

    def restart_console(self):
        self.copies = ThreadCopies(self._folder, lambda _: None)

    def save_console(self):
        self.copies.save()

    def write(self):
        role = self._rng.choice(list(self.sent))
        send = self.own.send if role is Role.REF else partial(self.copies.send, ["north"])
        for _ in range(self._rng.choice([1, 1, MESSAGES_AT_ONCE + 1])):
            self.sent[role].append(text := f"{role} {len(self.sent[role])}")
            send(Message(text, "Someone", role, None, text))

    def to_console(self, among=10):
        self._updates.append(self.own.thread.update_after(self._cursor))
        self.copies.take("north", self._rng.choice(self._updates[-among:]))

    def to_table(self, among=10):
        self._replies.append(self.copies.reply("north"))
        reply = self._rng.choice(self._replies[-among:])
        self.own.receive(Role.GAMEOPS, reply.messages, reply.gameops)
        self._cursor = reply.cursor

    def texts_by_role(self, messages):
        return {role: [each.text for each in messages if each.role is role] for role in self.sent}


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_dropped_repeated_delayed_or_restarted_both_ends_agree(table, tmp_path, monkeypatch, seed):
    monkeypatch.setattr("pi_app.base.files.os.fsync", lambda _: None)
    link = UnreliableLink(table, tmp_path, rng := Random(seed))
    steps = 2 * [link.write, link.to_console, link.to_table]

    for step in rng.choices([*steps, link.save_console, link.restart_console, link.restart_table], k=200):
        step()
        for messages in (link.own.thread.messages, link.copies.messages("north")):
            assert all(texts == link.sent[role][: len(texts)] for role, texts in link.texts_by_role(messages).items())

    for _ in range(40):
        link.to_console(among=1)
        link.to_table(among=1)
    assert link.copies.messages("north") == link.own.thread.messages
    assert link.texts_by_role(link.own.thread.messages) == link.sent


def test_gameops_writes_to_one_table_or_to_all_and_sees_who_has_read_it(mosquitto, console, serve):
    north, south = serve(mosquitto.folder_of("north")), serve(mosquitto.folder_of("south"))
    console.heard("north"), console.heard("south")
    assert console.post("/api/messages", {"text": "Which?"}).json["code"] == "unknown_table"

    console.post("/api/messages", {"table": "north", "text": "Only north"})
    assert console.post("/api/messages", {"all": True, "kind": "pause"}).json["to"] == ["north", "south"]

    eventually(lambda: texts_of(north) == ["Only north", "Please pause play."])
    eventually(lambda: texts_of(south) == ["Please pause play."])
    say(south, "Paused")
    eventually(lambda: [each["seen"] for each in thread_of(console, "?table=south")] == [True, False])
    assert [each["seen"] for each in thread_of(console, "?table=north")] == [False, False]
    console.post("/api/messages/receipts", {"table": "south", "seen": thread_of(south)[1]["id"]})
    eventually(lambda: thread_of(south)[1]["seen"])


def test_no_message_is_lost_doubled_or_misplaced_by_a_cut_of_each_kind(tmp_path):
    tally = talk_through_cuts(tmp_path, CUTS, Random(0))

    assert tally["sent by refs"] > 0 < tally["sent by GameOps"]
    assert (tally["lost"], tally["doubled"], tally["out of order"]) == (0, 0, 0)
