"""The moments that turned a finished match, told with the truth known."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat, Side
from moonhollow.talk.claims import Claims
from moonhollow.talk.narration import Narrator


@dataclass(frozen=True, slots=True)
class RecapPoint:
    """One sentence of a match's recap, and the side that it was good for."""

    when: str
    text: str
    favours: Side


def recap_points(log: Sequence[ev.Event], narrator: Narrator) -> list[RecapPoint]:
    """From the whole log, secrets included."""
    recap = _Recap(Knowledge.of(log).roles, narrator)
    knowledge, claims = Knowledge.of(log[:1]), Claims()
    points: dict[str, list[RecapPoint]] = {}
    for event in log:
        knowledge.learn(event)
        claims.learn(event)
        # Dawn tells of the night, which came before the morning's election.
        time = "night" if isinstance(event, ev.NightFell | ev.Dawn | ev.Bound) else "day"
        when = narrator.words(f"narration.{time}", day=knowledge.day)
        told = recap.of(event, knowledge, claims)
        points.setdefault(when, []).extend(RecapPoint(when, *each) for each in told)
    return [point for of_one_time in points.values() for point in of_one_time]


class _Recap:
    """Words the events that a recap tells of."""

    def __init__(self, roles: Mapping[Seat, Role], narrator: Narrator) -> None:
        self._roles = roles
        self._narrator = narrator

    def of(self, event: ev.Event, known: Knowledge, claims: Claims) -> Iterator[tuple[str, Side]]:
        match event:
            case ev.Dawn():
                yield from self._night(event, known)
            case ev.SheriffElected(seat=seat):
                is_fake = seat in claims.seers and self._roles[seat].is_wolf
                yield (
                    self._say("fake_sheriff" if is_fake else "sheriff", seat),
                    self._roles[seat].side,
                )
            case ev.Exiled(seat=seat):
                ballot = next(b for _, b in reversed(known.ballots) if b.kind is AskKind.VOTE)
                counts = [count for _, count in ballot.tally] + [0.0]
                votes = self._narrator.votes(counts[0])
                yield self._loss("exiled", seat, votes=votes, others=f"{counts[1]:g}")
            case ev.Shot() | ev.Taken():
                key = "shot" if isinstance(event, ev.Shot) else "taken"
                yield self._loss(key, event.target, by=self._name(event.seat))
            case ev.Duelled(is_wolf=True):
                yield self._loss("duel_won", event.target, by=self._name(event.seat))
            case ev.Duelled():
                yield self._loss("duel_lost", event.seat, by=self._name(event.target))
            case ev.Followed():
                yield self._loss("followed", event.seat, by=self._name(event.leader))
            case ev.Pardoned():
                yield self._loss("pardoned", event.seat)
            case ev.Bound(lovers=(one, other)):
                is_third = self._roles[one].is_wolf != self._roles[other].is_wolf
                key = "third_side" if is_third else "lovers"
                yield self._say(key, one, other=self._who(other)), self._roles[one].side
            case ev.SelfDestructed():
                yield self._loss("self_destructed", event.seat)

    def _night(self, dawn: ev.Dawn, known: Knowledge) -> Iterator[tuple[str, Side]]:
        uses = [secret for night, secret in known.secrets if night == known.day]
        victim, bonds = known.victims.get(known.day), known.bonds
        poisoners = {use.target: use.seat for use in uses if isinstance(use, ev.Poisoned)}
        sleepers = [use.target for use in uses if isinstance(use, ev.Lulled)]
        healer = next((u.seat for u in uses if isinstance(u, ev.Healed) and u.target == victim), 0)
        if victim and victim not in dawn.dead:
            by = self._name(healer) if healer else ""
            side = self._roles[victim].side
            yield self._say("healed" if healer else "protected", victim, by=by), side
        for seat in sorted(dawn.dead, key=lambda seat: seat != victim):
            if seat in sleepers:
                yield self._loss("dreamed", seat)
            elif seat in poisoners:
                yield self._loss("poisoned", seat, by=self._name(poisoners[seat]))
            elif seat != victim and (leaders := [s for s in dawn.dead if seat in bonds.get(s, ())]):
                yield self._loss("followed", seat, by=self._name(leaders[0]))
            else:
                yield self._loss(
                    "killed" if seat != victim else "clash" if healer else "attacked", seat
                )
        for use in uses:
            if type(use) is ev.Checked and use.is_wolf:
                yield self._say("found", use.target, by=self._name(use.seat)), Side.VILLAGE

    def _loss(self, key: str, seat: Seat, **values: object) -> tuple[str, Side]:
        favours = Side.VILLAGE if self._roles[seat].is_wolf else Side.WOLVES
        return self._say(key, seat, **values), favours

    def _say(self, key: str, seat: Seat, **values: object) -> str:
        return self._narrator.words(f"recap.{key}", who=self._who(seat), **values)

    def _who(self, seat: Seat) -> str:
        narrator = self._narrator
        return narrator.words("recap.who", seat=narrator.seat(seat), role=self._name(seat))

    def _name(self, seat: Seat) -> str:
        """Of the seat's role."""
        return self._narrator.words(f"roles.{self._roles[seat]}.name")
