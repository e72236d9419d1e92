"""Analysis in words: moves, judgements, comparisons, verdicts and turning points."""

from collections.abc import Iterator, Sequence

from pydantic.alias_generators import to_snake

from moonhollow.analysis.comparisons import Comparison
from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.judging import Judged, that_mattered
from moonhollow.analysis.odds import TurningPoint
from moonhollow.analysis.performance import Performance
from moonhollow.analysis.review import Review, SeatReview, Verdict
from moonhollow.analysis.whys import Why
from moonhollow.copilot.moves import percent
from moonhollow.records.entries import MatchRecord
from moonhollow.records.stored_events import dealt_roles
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, AskKind, Choice, seats_in
from moonhollow.rules.night import NIGHT_KINDS
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, Speech, Stance, StanceKind
from moonhollow.text.catalogue import Words

MOST_TOLD = 3
"""Of a speech's claims and reports."""
_TOLD_KINDS = (StanceKind.CLAIM, *REPORTED_EFFECTS)


def choice_text(words: Words, kind: AskKind, choice: Choice, seats: str = "") -> str:
    """A phrase such as "poisoning seat 4". `seats` stands in place of the choice's own."""
    if isinstance(choice, Act):
        return words(f"analysis.act.{choice}")
    if choice is not None:
        key = f"analysis.target.{kind}"
        key = key if key in words.entries("analysis") else "analysis.target.other"
        seats = seats or words.listing(words("analysis.a_seat", seat=s) for s in seats_in(choice))
        return words(key, seats=seats, bid=choice)
    key = f"analysis.pass.{kind}"
    return words(key if key in words.entries("analysis") else "analysis.speech.silent")


class Wording:
    """Words for one match's analysis. Seats go by number, so no player's own text is in them."""

    def __init__(self, record: MatchRecord, words: Words) -> None:
        self._record, self._words = record, words
        self._roles = dealt_roles(record)

    def lines(self, review: Review) -> Iterator[str]:
        yield from map(self.verdict, review.verdicts)
        yield from map(self.seat, review.seats)

    def move(self, kind: AskKind, move: Move) -> str:
        """A phrase such as "poisoning seat 4"."""
        if isinstance(move, Speech):
            return self._speech(move.stances)
        return choice_text(self._words, kind, move)

    def when(self, decision: Decision) -> str:
        time = "night" if decision.kind in NIGHT_KINDS else "day"
        return self._words(f"analysis.when.{time}", day=decision.day)

    def decision(self, decision: Decision) -> str:
        """When it was, whose, and the move."""
        return self._words(
            "analysis.decision",
            when=self.when(decision),
            who=self._who(decision.seat),
            move=self.move(decision.kind, decision.move),
        )

    def judgement(self, judged: Judged) -> str:
        """What was better, or what would have been worse, and why."""
        words, other = self._words, self.move(judged.decision.kind, judged.other)
        if judged.decision.move is Act.SELF_DESTRUCT:
            other = words("analysis.judged.staying")
        text = words(
            f"analysis.judged.{'fateful' if judged.as_dealt else judged.grade}",
            other=other,
            chance=percent(judged.chance),
            other_chance=percent(judged.other_chance),
        )
        return words("phrases.gap").join([text, self._why(judged.why)]) if judged.why else text

    def hindsight(self, judged: Judged) -> str:
        """The cards of the seats that it turned on, which the judgement had no part of."""
        named = (judged.why.seat, judged.why.other) if judged.why else ()
        seats = {*seats_in(judged.decision.move), *seats_in(judged.other), *filter(None, named)}
        cards = [
            self._words("analysis.judged.card", seat=seat, role=self._a_role(seat))
            for seat in sorted(seats - {judged.decision.seat})
        ]
        listed = self._words("game.list.comma").join(cards)
        parts = [self._words("analysis.judged.truth", cards=listed)] if cards else []
        if judged.as_dealt:
            made, other = judged.as_dealt
            key = f"analysis.judged.{'lucky' if made > other else 'unlucky'}"
            parts.append(self._words(key, chance=percent(made), other_chance=percent(other)))
        return self._words("phrases.gap").join(parts)

    def mattered(self, judged: Sequence[Judged]) -> Iterator[str]:
        """A paragraph for each decision that mattered, or else one to say that none did."""
        for each in (named := that_mattered(judged)):
            parts = self.decision(each.decision), self.judgement(each), self.hindsight(each)
            yield self._words("phrases.gap").join(filter(None, parts))
        if not named:
            yield self.nothing_mattered(judged)

    def nothing_mattered(self, judged: Sequence[Judged]) -> str:
        key = "nothing" if judged else "no_choice"
        return self._words(f"analysis.judged.{key}", count=len(judged))

    def tallies(self, played: Performance) -> Iterator[str]:
        """What the seat's moves came to, with the cards face up."""
        words = self._words
        if played.role.is_good:
            rates = {"ballots": played.ballots, "checks": played.checks, "blows": played.blows}
            for name, (hits, tries) in rates.items():
                if tries:
                    yield words(f"analysis.played.{name}", hits=hits, tries=tries)
        elif played.suspicion:
            blind = sum(role.is_wolf for role in self._roles.values()) / len(self._roles)
            chances = words.listing(map(percent, played.suspicion))
            days = len(played.suspicion)
            yield words(
                "analysis.played.suspicion", chances=chances, days=days, blind=percent(blind)
            )

    def comparison(self, comparison: Comparison) -> str:
        """Of the alternative that did best."""
        words = self._words
        best = max(comparison.alternatives, key=lambda o: o.score.gain.value, default=None)
        basis = words(f"analysis.basis.{'hindsight' if comparison.hindsight else 'informed'}")
        if best is None or not best.score.pairs:
            return words("analysis.gain.unknown", basis=basis)
        gain = best.score.gain
        if gain.low > 0 or gain.high < 0:
            key = "better" if gain.value > 0 else "worse"
        else:
            key = "unclear"
        value, low, high = (f"{round(100 * each):+d}" for each in gain)
        return words(
            f"analysis.gain.{key}",
            basis=basis,
            move=self.move(comparison.decision.kind, best.move),
            figures=words("analysis.gain.figures", value=value, low=low, high=high),
        )

    def verdict(self, verdict: Verdict) -> str:
        decision = verdict.dilemma.decision
        sentences = [self.decision(decision), self.comparison(verdict.informed)]
        moves = (decision.move, verdict.dilemma.alternative)
        sentences += [self._truth(seat) for move in moves for seat in seats_in(move)]
        sentences.append(self.comparison(verdict.hindsight))
        return self._words("phrases.gap").join(sentences)

    def seat(self, review: SeatReview) -> str:
        words, who = self._words, self._who(review.seat)
        if review.role.spec.in_pack:
            return words("analysis.seat.wolf", who=who, chance=f"{review.exposure:.0%}")
        seats = words.listing(review.suspects)
        text = words("analysis.seat.good", who=who, seats=seats, found=review.wolves_found)
        if not review.ballots:
            return text
        votes = words("analysis.seat.votes", hits=review.ballots_on_wolves, ballots=review.ballots)
        return text + words("phrases.gap") + votes

    def turning_point(self, point: TurningPoint) -> str:
        words, events, side = self._words, self._record.events, point.gainer
        span = events[point.before.event : point.after.event]
        happenings = [text for event in span for text in self._happenings(event, span)]
        return words(
            "analysis.turn.sentence",
            what=words("analysis.turn.and").join(happenings) or words("analysis.turn.talk"),
            side=words(f"analysis.turn.{side}"),
            before=percent(point.before.of(side)),
            after=percent(point.after.of(side)),
        )

    def _why(self, why: Why) -> str:
        return self._words(
            f"analysis.why.{why.key}",
            seat=why.seat,
            chance=percent(why.chance),
            other=why.other,
            other_chance=percent(why.other_chance),
            calls=why.calls,
            role=self._words(f"roles.{why.role}.name") if why.role else "",
        )

    def _happenings(self, event: ev.Event, span: Sequence[ev.Event]) -> Iterator[str]:
        match event:
            case ev.PackVoted(target=int(seat)):
                yield self._happening(event, seat)
                # Told after the attack that it met, though a protector wakes before the wolves.
                for ward in span:
                    if isinstance(ward, ev.Protected) and ward.target == seat:
                        yield self._happening(ward, seat, by=ward.seat)
            case (
                ev.Healed()
                | ev.Poisoned()
                | ev.Checked(is_wolf=True)
                | ev.Shot()
                | ev.Taken()
                | ev.Duelled()
            ):
                yield self._happening(event, event.target, by=event.seat)
            case (
                ev.Exiled()
                | ev.SelfDestructed()
                | ev.SheriffElected()
                | ev.Followed()
                | ev.Pardoned()
            ):
                yield self._happening(event, event.seat)
            case ev.NobodyExiled():
                yield self._words("analysis.turn.nobody_exiled")

    def _happening(self, event: ev.Event, seat: Seat, by: Seat | None = None) -> str:
        key = f"analysis.turn.{to_snake(type(event).__name__)}"
        return self._words(key, who=self._who(seat), by=by and self._a_role(by))

    def _speech(self, stances: Sequence[Stance]) -> str:
        words = self._words
        story = [stance for stance in stances if stance.kind in _TOLD_KINDS]
        if not story:
            return words("analysis.speech.plain" if stances else "analysis.speech.silent")
        return words("analysis.speech.and").join(map(self._told, story[:MOST_TOLD]))

    def _told(self, stance: Stance) -> str:
        role = stance.role and self._words(f"roles.{stance.role}.a_name")
        return self._words(f"analysis.speech.{stance.kind}", seat=stance.seat, role=role)

    def _truth(self, seat: Seat) -> str:
        return self._words("analysis.truth", seat=seat, role=self._a_role(seat))

    def _a_role(self, seat: Seat) -> str:
        return self._words(f"roles.{self._roles[seat]}.a_name")

    def _who(self, seat: Seat) -> str:
        role = self._words(f"roles.{self._roles[seat]}.name")
        return self._words("analysis.who", seat=seat, role=role)
