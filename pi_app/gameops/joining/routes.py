"""Joining: "Add a table" on the console, and the code's other end on the ref's page."""

from __future__ import annotations

from dataclasses import dataclass

import segno
from flask import Response
from msgspec import Struct

from pi_app.gameops.joining.code import read_code, write_code
from pi_app.gameops.joining.link import ConsoleLink
from pi_app.gameops.joining.mosquitto import OwnBroker
from pi_app.games.interface import Role
from pi_app.web.routing import body, get, json_reply, post


class PastedCode(Struct, forbid_unknown_fields=True):
    code: str


class NamedTable(Struct, forbid_unknown_fields=True):
    table: str
    host: str | None = None


@dataclass
class JoinRoutes:
    link: ConsoleLink

    @get("/ref/console", Role.REF)
    def state(self) -> Response:
        return json_reply(self.link.state())

    @post("/ref/console/join", Role.REF)
    def join(self) -> Response:
        self.link.join(read_code(body(PastedCode).code))
        return self.state()

    @post("/ref/console/leave", Role.REF)
    def leave(self) -> Response:
        self.link.leave()
        return self.state()


@dataclass
class InvitationRoutes:
    broker: OwnBroker

    @get("/gameops/tables", Role.GAMEOPS)
    def tables(self) -> Response:
        broker = self.broker
        return json_reply(
            {"tables": broker.tables(), "hosts": broker.hosts, "port": broker.port, "refusals": broker.refusals()}
        )

    @post("/gameops/tables", Role.GAMEOPS)
    def invite(self) -> Response:
        named = body(NamedTable)
        code = write_code(invitation := self.broker.invite(named.table, named.host))
        picture = segno.make(code, error="l").svg_data_uri(light="white", omitsize=True)
        return json_reply({"table": invitation.user, "code": code, "picture": picture})

    @post("/gameops/tables/revoke", Role.GAMEOPS)
    def revoke(self) -> Response:
        self.broker.revoke(body(NamedTable).table)
        return self.tables()
