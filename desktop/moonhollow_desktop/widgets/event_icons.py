"""The icon and colour that stand for an event, on the stage and on the studio's timeline."""

from collections.abc import Mapping

from moonhollow.rules import events as ev
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import ROLE_COLOURS

_ICONS: Mapping[type[ev.Event], tuple[str, str]] = {
    ev.MatchBegan: ("logo", theme.GOLD),
    ev.PackMet: ("werewolf", theme.RED),
    ev.NightFell: ("moon", theme.BLUE),
    ev.PackVoted: ("werewolf", theme.RED),
    ev.VictimShown: ("antidote", theme.GREEN),
    ev.Attacked: ("grave", theme.RED),
    ev.Healed: ("antidote", theme.GREEN),
    ev.Poisoned: ("poison", theme.VIOLET),
    ev.Protected: ("guard", theme.BLUE),
    ev.Lulled: ("dreamweaver", theme.BLUE),
    ev.Charmed: ("wolf_beauty", theme.PINK),
    ev.Bound: ("cupid", theme.PINK),
    ev.LoversMet: ("heart", theme.PINK),
    ev.DayBroke: ("sun", theme.GOLD),
    ev.Dawn: ("sun", theme.GOLD),
    ev.CandidatesStood: ("hand", theme.GOLD),
    ev.ElectionResumed: ("hand", theme.GOLD),
    ev.CandidatesWithdrew: ("hand", theme.MUTED),
    ev.SteppedDown: ("hand", theme.MUTED),
    ev.BidsShown: ("speech", theme.GOLD),
    ev.FloorOpened: ("speech", theme.GOLD),
    ev.Exiled: ("vote", theme.RED),
    ev.NobodyExiled: ("scales", theme.MUTED),
    ev.Shot: ("grave", theme.RED),
    ev.SelfDestructed: ("blast", theme.RED),
    ev.Duelled: ("duel", theme.GOLD),
    ev.Followed: ("heartbreak", theme.PINK),
    ev.MatchEnded: ("logo", theme.GOLD),
}
_BADGE = ("badge", theme.GOLD)


def icon_for(event: ev.Event) -> tuple[str, str]:
    match event:
        case ev.RoleCalled() | ev.Pardoned() | ev.Taken():
            return event.role, ROLE_COLOURS[event.role]
        case ev.Checked():
            return ("werewolf", theme.RED) if event.is_wolf else ("villager", theme.GREEN)
        case ev.Shot(role=role) if role:
            return role, theme.RED
        case ev.Dawn() if event.dead:
            return "grave", theme.INK
    return _ICONS.get(type(event), _BADGE)
