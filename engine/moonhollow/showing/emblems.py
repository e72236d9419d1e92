"""The icons and colours that stand for events, roles and stances."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.proofs import seats_named_by
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.showing import palette

ROLE_COLOURS: Mapping[Role, str] = MappingProxyType(
    {
        Role.WEREWOLF: "#f2737f",
        Role.WOLF_KING: "#ff8a65",
        Role.WHITE_WOLF_KING: "#f5d5d8",
        Role.WOLF_BEAUTY: "#ff7fb5",
        Role.GARGOYLE: "#c9a0a0",
        Role.MINION: "#e0907a",
        Role.SEER: "#b99af5",
        Role.WITCH: "#55d0bd",
        Role.HUNTER: "#eeab55",
        Role.GUARD: "#79b4f2",
        Role.DOCTOR: "#f09ad0",
        Role.IDIOT: "#e8dc72",
        Role.KNIGHT: "#b8cbe6",
        Role.GRAVEKEEPER: "#9cc3ab",
        Role.DREAMWEAVER: "#97a2ff",
        Role.CUPID: "#ffb3c1",
        Role.JESTER: "#e58cf2",
        Role.VILLAGER: "#9fd07c",
    }
)
"""Light enough to read as text on a panel."""

_STANCE_COLOURS = {
    StanceKind.CLAIM: palette.BLUE,
    StanceKind.READ: palette.BLUE,
    StanceKind.POSE: palette.BLUE,
    StanceKind.CHECKED_GOOD: palette.GREEN,
    StanceKind.SAVED: palette.GREEN,
    StanceKind.PROTECTED: palette.GREEN,
    StanceKind.TRUST: palette.GREEN,
    StanceKind.CHECKED_WOLF: palette.RED,
    StanceKind.SUSPECT: palette.RED,
    StanceKind.ATTACK: palette.RED,
    StanceKind.POISONED: palette.VIOLET,
    StanceKind.VOTE: palette.GOLD,
    StanceKind.ABSTAIN: palette.GOLD,
    StanceKind.ELECT: palette.GOLD,
    StanceKind.AMONG: palette.RED,
    StanceKind.WILL_CHECK: palette.BLUE,
    StanceKind.REQUEST: palette.VIOLET,
    StanceKind.ASK: palette.INK,
}

_ICONS: Mapping[type[ev.Event], tuple[str, str]] = {
    ev.MatchBegan: ("logo", palette.GOLD),
    ev.PackMet: ("werewolf", palette.RED),
    ev.NightFell: ("moon", palette.BLUE),
    ev.PackVoted: ("werewolf", palette.RED),
    ev.VictimShown: ("antidote", palette.GREEN),
    ev.Attacked: ("grave", palette.RED),
    ev.Healed: ("antidote", palette.GREEN),
    ev.Poisoned: ("poison", palette.VIOLET),
    ev.Protected: ("guard", palette.BLUE),
    ev.Lulled: ("dreamweaver", palette.BLUE),
    ev.Charmed: ("wolf_beauty", palette.PINK),
    ev.Bound: ("cupid", palette.PINK),
    ev.LoversMet: ("heart", palette.PINK),
    ev.DayBroke: ("sun", palette.GOLD),
    ev.Dawn: ("sun", palette.GOLD),
    ev.CandidatesStood: ("hand", palette.GOLD),
    ev.ElectionResumed: ("hand", palette.GOLD),
    ev.CandidatesWithdrew: ("hand", palette.MUTED),
    ev.SteppedDown: ("hand", palette.MUTED),
    ev.BidsShown: ("speech", palette.GOLD),
    ev.FloorOpened: ("speech", palette.GOLD),
    ev.Exiled: ("vote", palette.RED),
    ev.NobodyExiled: ("scales", palette.MUTED),
    ev.Shot: ("grave", palette.RED),
    ev.SelfDestructed: ("blast", palette.RED),
    ev.Duelled: ("duel", palette.GOLD),
    ev.Followed: ("heartbreak", palette.PINK),
    ev.MatchEnded: ("logo", palette.GOLD),
}
_BADGE = ("badge", palette.GOLD)


def icon_for(event: ev.Event) -> tuple[str, str]:
    match event:
        case ev.RoleCalled() | ev.Pardoned() | ev.Taken():
            return event.role, ROLE_COLOURS[event.role]
        case ev.Checked():
            return ("werewolf", palette.RED) if event.is_wolf else ("villager", palette.GREEN)
        case ev.Shot(role=role) if role:
            return role, palette.RED
        case ev.Dawn() if event.dead:
            return "grave", palette.INK
    return _ICONS.get(type(event), _BADGE)


def seats_lit_by(event: ev.Event) -> Sequence[Seat]:
    """The seats that an event is about, to be lit while it has the stage."""
    if isinstance(event, ev.PowerUsed | ev.SecretUse | ev.Shot):
        return [event.target]
    match event:
        case ev.Spoke() | ev.WolfSpoke() | ev.SheriffElected() | ev.SteppedDown():
            return [event.seat]
        case ev.Bound() | ev.LoversMet():
            return event.lovers
        case ev.PackVoted(target=one) | ev.VictimShown(victim=one) | ev.BadgePassed(heir=one):
            return [one] if one else []
        case ev.Dawn(dead=many) | ev.PackMet(pack=many) | ev.CandidatesWithdrew(seats=many):
            return many
    return seats_named_by(event)


def stance_colour(stance: Stance) -> str:
    return _STANCE_COLOURS.get(stance.kind, palette.MUTED)


def chance_colour(chance: float) -> str:
    return palette.RED if chance >= 0.5 else palette.MUTED
