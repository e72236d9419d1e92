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
class TurningPoint:
    when: str
    text: str
    favours: Side


def turning_points(log: Sequence[ev.Event], narrator: Narrator) -> list[TurningPoint]:
    """From the whole log, secrets included."""
    recap = _Recap(Knowledge.of(log).roles, narrator)
    knowledge, claims = Knowledge.of(log[:1]), Claims()
    points: dict[str, list[TurningPoint]] = {}
    for event in log:
        knowledge.learn(event)
        claims.learn(event)
        # Dawn tells of the night, which came before the morning's election.
        time = "night" if isinstance(event, ev.NightFell | ev.Dawn) else "day"
        when = narrator.words(f"narration.{time}", day=knowledge.day)
        told = recap.of(event, knowledge, claims)
        points.setdefault(when, []).extend(TurningPoint(when, *each) for each in told)
    return [point for of_one_time in points.values() for point in of_one_time]


class _Recap:
    def __init__(self, roles: Mapping[Seat, Role], narrator: Narrator) -> None:
        self._roles = roles
        self._narrator = narrator

    def of(self, event: ev.Event, known: Knowledge, claims: Claims) -> Iterator[tuple[str, Side]]:
        match event:
            case ev.Dawn():
                yield from self._night(event, known)
            case ev.SheriffElected(seat=seat):
                is_fake = claims.roles.get(seat) is Role.SEER and self._is_wolf(seat)
                yield (
                    self._say("fake_sheriff" if is_fake else "sheriff", seat),
                    self._roles[seat].side,
                )
            case ev.Exiled(seat=seat):
                ballot = next(b for _, b in reversed(known.ballots) if b.kind is AskKind.VOTE)
                counts = [count for _, count in ballot.tally] + [0.0]
                votes = self._narrator.votes(counts[0])
                yield self._loss("exiled", seat, votes=votes, others=f"{counts[1]:g}")
            case ev.Shot():
                yield self._loss("shot", event.target)
            case ev.SelfDestructed():
                yield self._loss("self_destructed", event.seat)

    def _night(self, dawn: ev.Dawn, known: Knowledge) -> Iterator[tuple[str, Side]]:
        deeds = [secret for night, secret in known.secrets if night == known.day]
        victim = known.victims.get(known.day)
        poisoned = [deed.target for deed in deeds if isinstance(deed, ev.Poisoned)]
        was_healed = any(isinstance(deed, ev.Healed) for deed in deeds)
        if victim in dawn.dead and victim is not None and victim not in poisoned:
            yield self._loss("clash" if was_healed else "attacked", victim)
        elif victim is not None and victim not in dawn.dead:
            yield (
                self._say("healed" if was_healed else "protected", victim),
                self._roles[victim].side,
            )
        for seat in poisoned:
            yield self._loss("poisoned", seat)
        for deed in deeds:
            if isinstance(deed, ev.Checked) and deed.is_wolf:
                yield self._say("found", deed.target), Side.VILLAGE

    def _is_wolf(self, seat: Seat) -> bool:
        return self._roles[seat] is Role.WEREWOLF

    def _loss(self, key: str, seat: Seat, **values: object) -> tuple[str, Side]:
        return self._say(key, seat, **values), Side.VILLAGE if self._is_wolf(seat) else Side.WOLVES

    def _say(self, key: str, seat: Seat, **values: object) -> str:
        words = self._narrator.words
        role = words(f"roles.{self._roles[seat]}.name")
        who = words("recap.who", seat=self._narrator.seat(seat), role=role)
        return words(f"recap.{key}", who=who, **values)
