"""The Wonders, their links, the Wheel of Fire and claims on cities."""

from __future__ import annotations

from msgspec.structs import replace

from pi_app.games.attunement.board import SIGN_NAMES, Status, Wonder, link_between
from pi_app.games.attunement.cards import NoticeKind
from pi_app.games.attunement.commands import ChangeLink, Claim, SetWonder, ShowLinks, StartWheel
from pi_app.games.attunement.events import CityClaimed, LinkChanged, WheelStarted, WonderEffectStarted, WonderSet
from pi_app.games.attunement.rules.skills import known_or_new
from pi_app.games.attunement.ruling import Ruling
from pi_app.games.attunement.state import State, WonderEffect
from pi_app.games.attunement.zodiac import golden_strings, linked_to
from pi_app.games.interface import Refusal
from pi_app.games.names import tidy_name


def set_wonder(ruling: Ruling, command: SetWonder) -> None:
    name = ruling.board.wonder_names.find(command.wonder)
    status = Status(command.status)
    sign = SIGN_NAMES.find(command.sign) if command.sign else None
    titan = tidy_name(command.titan) if command.titan else None
    wonder = replace(ruling.board.wonders[name], status=status, sign=sign, titan=titan)
    if flaw := wonder.flaw():
        raise Refusal("bad_wonder", flaw)
    ruling.summary = f"{name} from {_setting(ruling.board.wonders[name])} to {_setting(wonder)}"
    ruling.emit(WonderSet(name, wonder))
    _restring(ruling)


def _setting(wonder: Wonder) -> str:
    return f"{wonder.status} ({detail})" if (detail := wonder.sign or wonder.titan) else wonder.status


def change_link(ruling: Ruling, command: ChangeLink) -> None:
    find = ruling.board.wonder_names.find
    one, other = link = link_between(find(command.one), find(command.other))
    creating = command.change == "create"
    if one == other:
        raise Refusal("bad_link", "A link needs two different Wonders.")
    if creating and link in ruling.board.links:
        raise Refusal("link_exists", f"{one} and {other} are already linked.")
    if not creating and link not in ruling.board.links:
        raise Refusal("no_such_link", f"{one} and {other} are not linked.")
    ruling.emit(LinkChanged(link, exists=creating))
    ruling.summary = f"{'Linked' if creating else 'Unlinked'} {one} and {other}"
    if creating:
        ruling.emit(WonderEffectStarted(WonderEffect(ruling.now, "link", link)))
        ruling.tell_gameops(NoticeKind.LINK, f"The Wonders {one} and {other} are newly linked.")
    _restring(ruling)


def show_links(ruling: Ruling, command: ShowLinks) -> None:
    name = ruling.board.wonder_names.find(command.wonder)
    ruling.emit(WonderEffectStarted(WonderEffect(ruling.now, "links_shown", (name, *linked_to(ruling.board, name)))))
    ruling.summary = f"Lit the links of {name}"


def start_wheel(ruling: Ruling, command: StartWheel) -> None:
    ruling.require_open_map()
    ruling.withdraw_stakes(ruling.state.stakes)
    ruling.emit(WheelStarted())
    ruling.emit(WonderEffectStarted(WonderEffect(ruling.now, "wheel")))
    ruling.summary = "Started the Wheel of Fire"
    survivors = f"{len(ruling.state.attunements)} of {len(ruling.board.cities)}"
    ruling.tell_gameops(NoticeKind.WHEEL, f"The Wheel of Fire has started. Cities that survive: {survivors}.")


def claim(ruling: Ruling, command: Claim) -> None:
    ruling.require_open_map()
    city = ruling.board.city_names.find(command.city)
    by = ruling.by = known_or_new(ruling, command.by)
    if not ruling.board.cities[city].claimable:
        raise Refusal("not_claimable", f"{city} has no white dot, so it cannot be claimed.")
    if city in ruling.state.claims:
        raise Refusal("already_claimed", f"{city} was already claimed by {ruling.state.claims[city]}.")
    ruling.emit(CityClaimed(city, by))
    ruling.summary = f"{by} claimed {city}"
    ruling.reminders += [f"Ink the white dot of {city} black.", f"Send {by} to collect the deed."]
    ruling.tell_gameops(NoticeKind.CLAIM, f"{by} claimed {city}, and will come for the deed.")


def ring_reminders(was: State, now: State) -> list[str]:
    """What a ref must do to the dials and strings so that the ring shows `now`."""
    old, new = ({(s.one, s.other) for s in golden_strings(state.board)} for state in (was, now))
    turned = [
        (name, wonder.sign)
        for name, wonder in now.board.wonders.items()
        if name in was.board.wonders and wonder.sign != was.board.wonders[name].sign
    ]
    return [
        *(f"Set the dial of {name} to {sign or 'no sign'}." for name, sign in turned),
        *(f"Take down the golden string from {one} to {other}." for one, other in sorted(old - new)),
        *(f"Tie a golden string from {one} to {other}." for one, other in sorted(new - old)),
    ]


def _restring(ruling: Ruling) -> None:
    ruling.reminders += ring_reminders(ruling.before, ruling.state)
