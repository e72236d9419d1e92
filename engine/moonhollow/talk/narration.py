"""Events as sentences, for the terminal, transcripts and the window's log."""

from collections.abc import Iterable, Mapping

from moonhollow.rules import events as ev
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.night import PACK
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.text.catalogue import Words


class Narrator:
    def __init__(self, words: Words, names: Mapping[Seat, str]) -> None:
        self.words = words
        self.names = names

    def seat(self, seat: Seat | None) -> str:
        if seat is None:
            return self.words("game.seat.nobody")
        if name := self.names.get(seat):
            return self.words("game.seat.named", seat=seat, name=name)
        return self.words("game.seat.number", seat=seat)

    def seats(self, seats: Iterable[Seat]) -> str:
        return self.words.listing(map(self.seat, seats))

    def stance(self, stance: Stance) -> str:
        """In a few words, with seats by number."""
        kind, other = stance.kind, stance.other
        key = ".".join(filter(None, (kind, stance.topic, stance.effect, stance.ground)))
        if kind is StanceKind.ASK and stance.seat is None:
            key = key.replace(kind, "ask_all")
        entries = self.words.entries("stances")
        # A text that names a part has a twin for when that part is missing.
        if other and f"stances.{key}_other" in entries:
            key += "_other"
        elif stance.role and f"stances.{key}_role" in entries:
            key += "_role"
        role = self._role(stance.role) if stance.role else {}
        seats = self.words("game.list.comma").join(map(str, stance.seats))
        return self.words(f"stances.{key}", seat=stance.seat, other=other, seats=seats, **role)

    def deck(self, board: Board) -> str:
        return self.words("game.list.comma").join(
            self._say("deck_entry", count=board.roles.count(role), **self._role(role))
            for role in dict.fromkeys(board.roles)
        )

    def speaker(self, event: ev.Spoke | ev.WolfSpoke) -> str:
        kind = event.kind if isinstance(event, ev.Spoke) else "wolf_talk"
        return self._say(f"speaker.{kind}", seat=self.seat(event.seat))

    def speech(self, event: ev.Spoke | ev.WolfSpoke) -> str:
        return event.speech.text or ("" if event.speech.stances else self._say("silence"))

    def votes(self, count: float) -> str:
        """Always with its unit, since a bare number reads as a seat."""
        return self._say("votes", count=count)

    def ballot_lines(self, ballot: ev.BallotCounted) -> list[str]:
        """A line for each player voted for, with the voters by name."""
        lines = [
            self._say(
                "tally", seat=self.seat(seat), votes=self.votes(count), by=self._by(ballot, seat)
            )
            for seat, count in ballot.tally
        ]
        if abstainers := self._by(ballot, None):
            lines.append(self._say("abstained", by=abstainers))
        return lines

    def tell(self, event: ev.Event) -> str:
        """Empty for an event that needs no words."""
        match event:
            case ev.Spoke() | ev.WolfSpoke():
                return self._say("speech", speaker=self.speaker(event), text=self.speech(event))
            case ev.BallotCounted():
                title = self._say(f"ballot.{event.kind}.{event.round}")
                return "\n".join([title, *self.ballot_lines(event)])
            case ev.Private():
                return self._secret(event)
        return self._time(event) or self._election(event) or self._death(event)

    def _secret(self, event: ev.Private) -> str:
        match event:
            case ev.RoleDealt():
                return self._say("dealt", seat=self.seat(event.seat), **self._role(event.role))
            case ev.PackMet():
                return self._say("pack", seats=self.words.listing(self._pack(event)))
            case ev.Decided() if event.motive:
                return self._say("motive", seat=self.seat(event.seat), motive=event.motive)
            case ev.PackVoted():
                votes = self.words("game.list.comma").join(
                    f"{wolf} → {target or self.seat(None)}" for wolf, target in event.votes
                )
                key = "no_attack" if event.target is None else "attack"
                return self._say(key, target=self.seat(event.target), votes=votes)
            case ev.VictimShown():
                key = "no_victim" if event.victim is None else "victim"
                return self._say(key, target=self.seat(event.victim))
            case ev.Checked():
                return self._say_use(event, "_wolf" if event.is_wolf else "_good")
            case ev.Healed() | ev.Protected():
                return self._say_use(event, "_self" * (event.target == event.seat))
            case ev.Poisoned() | ev.Attacked() | ev.Charmed() | ev.Inspected():
                return self._say_use(event)
            case ev.Bound():
                return self._say(
                    "bound", seat=self.seat(event.seat), seats=self.seats(event.lovers)
                )
            case ev.LoversMet():
                return self._say("lovers_met", seats=self.seats(event.lovers))
        return ""

    def _time(self, event: ev.Public) -> str:
        match event:
            case ev.MatchBegan():
                return self._say("began", deck=self.deck(event.board))
            case ev.NightFell():
                return self._say("night", day=event.day)
            case ev.RoleCalled():
                return self.words(f"roles.{event.role}.called")
            case ev.DayBroke():
                return self._say("day", day=event.day)
            case ev.BidsShown():
                bids = (self._say("bid", seat=self.seat(s), bid=bid) for s, bid in event.bids)
                return self._say("bids", bids=self.words("game.list.comma").join(bids))
            case ev.FloorOpened():
                return self._say(f"floor.{event.kind}", order=" → ".join(map(str, event.order)))
            case ev.MatchEnded():
                roles = (
                    self._say("unmasked", seat=self.seat(seat), **self._role(role))
                    for seat, role in enumerate(event.roles, 1)
                )
                ended = self._say(
                    "ended",
                    winner=self.words(f"game.winner.{event.winner}"),
                    ending=self.words(f"game.ending.{event.ending}"),
                    roles=self.words("game.list.comma").join(roles),
                )
                lovers = self._say("lovers", seats=self.seats(event.lovers))
                return f"{ended}\n{lovers}" if event.lovers else ended
        return ""

    def _election(self, event: ev.Public) -> str:
        match event:
            case ev.ElectionOpened():
                return self._say("election")
            case ev.CandidatesStood() if event.candidates:
                return self._say("candidates", seats=self.seats(event.candidates))
            case ev.CandidatesWithdrew():
                key = "withdrew" if event.seats else "nobody_withdrew"
                return self._say(key, seats=self.seats(event.seats))
            case ev.SteppedDown():
                return self._say("stepped_down", seat=self.seat(event.seat))
            case ev.ElectionResumed() if event.candidates:
                return self._say("resumed", seats=self.seats(event.candidates))
            case ev.SheriffElected():
                return self._say("elected", seat=self.seat(event.seat))
            case ev.ElectionPutOff():
                return self._say("put_off")
            case ev.BadgeLost():
                return self._say(f"no_badge.{event.reason}")
            case ev.BadgePassed():
                key = "badge_torn" if event.heir is None else "badge_passed"
                return self._say(key, seat=self.seat(event.seat), target=self.seat(event.heir))
        return ""

    def _death(self, event: ev.Public) -> str:
        match event:
            case ev.Dawn():
                return self._say("dawn" if event.dead else "peace", seats=self.seats(event.dead))
            case ev.RoleShown() | ev.Pardoned() | ev.Challenged():
                key = type(event).__name__.lower().removeprefix("role")
                return self._say(key, seat=self.seat(event.seat), **self._role(event.role))
            case ev.Exiled():
                return self._say("exiled", seat=self.seat(event.seat))
            case ev.NobodyExiled():
                return self._say(f"no_exile.{event.reason}")
            case ev.Shot(role=role):
                seats = {"seat": self.seat(event.seat), "target": self.seat(event.target)}
                if role is None:
                    return self._say("unnamed_shot", **seats)
                return self._say("shot", **seats, **self._role(role))
            case ev.SelfDestructed():
                return self._say("self_destructed", seat=self.seat(event.seat))
            case ev.Taken():
                return self._say_use(event)
            case ev.Duelled():
                return self._say_use(event, "_wolf" if event.is_wolf else "_good")
            case ev.Followed(seat=seat, leader=leader):
                return self._say("followed", seat=self.seat(seat), target=self.seat(leader))
        return ""

    def _pack(self, met: ev.PackMet) -> Iterable[str]:
        """Those who are more than plain wolves are named with their role."""
        roles = dict(zip(met.pack, met.roles, strict=False))
        for seat in met.pack:
            role = roles.get(seat, PACK)
            named = self._say("with_role", seat=self.seat(seat), **self._role(role))
            yield self.seat(seat) if role is PACK else named

    def _say_use(
        self, event: ev.PowerUsed | ev.SecretUse | ev.Taken | ev.Duelled, variant: str = ""
    ) -> str:
        """Its text is named after the event."""
        card = self._role(event.role) if isinstance(event, ev.Inspected | ev.Taken) else {}
        seats = {"seat": self.seat(event.seat), "target": self.seat(event.target)}
        return self._say(type(event).__name__.lower() + variant, **seats, **card)

    def _by(self, ballot: ev.BallotCounted, target: Seat | None) -> str:
        return self.seats(voter for voter, choice in ballot.votes if choice == target)

    def _role(self, role: Role) -> dict[str, str]:
        return {
            "role": self.words(f"roles.{role}.name"),
            "a_role": self.words(f"roles.{role}.a_name"),
        }

    def _say(self, key: str, **values: object) -> str:
        return self.words(f"narration.{key}", **values)
