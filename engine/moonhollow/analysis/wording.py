"""A review in plain words."""

from collections.abc import Iterator, Sequence

from pydantic.alias_generators import to_snake

from moonhollow.analysis.chances import TurningPoint
from moonhollow.analysis.comparing import Comparison
from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.nights import NIGHT_KINDS
from moonhollow.analysis.review import Review, Verdict
from moonhollow.analysis.seats import SeatReview
from moonhollow.analysis.speech_dilemmas import STORY
from moonhollow.records.entries import MatchRecord
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech, Stance
from moonhollow.text.catalogue import Words

MOST_TOLD = 3
"""Of a speech's claims and reports."""


class Wording:
    """It speaks of seats by number, so no player's own text is ever in it."""

    def __init__(self, record: MatchRecord, words: Words) -> None:
        self._record, self._words = record, words
        self._roles = dict(enumerate(record.header.setup.roles, 1))

    def lines(self, review: Review) -> Iterator[str]:
        yield from map(self.verdict, review.verdicts)
        yield from map(self.seat, review.seats)

    def move(self, kind: AskKind, move: Move) -> str:
        """A phrase such as "poisoning seat 4"."""
        words = self._words
        if isinstance(move, Speech):
            return self._speech(move.stances)
        if isinstance(move, Act):
            return words(f"review.act.{move}")
        if move is not None:
            return words(f"review.target.{kind}", seat=move)
        key = f"review.pass.{kind}"
        return words(key if key in words.entries("review") else "review.speech.silent")

    def decision(self, decision: Decision) -> str:
        """When it was, whose, and the move."""
        time = "night" if decision.kind in NIGHT_KINDS else "day"
        return self._words(
            "review.decision",
            when=self._words(f"review.when.{time}", day=decision.day),
            who=self._who(decision.seat),
            move=self.move(decision.kind, decision.move),
        )

    def comparison(self, comparison: Comparison) -> str:
        """Of the alternative that did best."""
        words = self._words
        best = max(comparison.alternatives, key=lambda o: o.score.gain.value, default=None)
        basis = words(f"review.basis.{'hindsight' if comparison.hindsight else 'informed'}")
        if best is None or not best.score.pairs:
            return words("review.gain.unknown", basis=basis)
        gain = best.score.gain
        if gain.low > 0 or gain.high < 0:
            key = "better" if gain.value > 0 else "worse"
        elif abs(gain.value) > best.score.error:
            key = "maybe_better" if gain.value > 0 else "maybe_worse"
        else:
            key = "unclear"
        value, low, high = (f"{round(100 * each):+d}" for each in gain)
        return words(
            f"review.gain.{key}",
            basis=basis,
            move=self.move(comparison.decision.kind, best.move),
            figures=words("review.gain.figures", value=value, low=low, high=high),
        )

    def verdict(self, verdict: Verdict) -> str:
        decision = verdict.dilemma.decision
        sentences = [self.decision(decision), self.comparison(verdict.informed)]
        moves = (decision.move, verdict.dilemma.alternative)
        sentences += [self._truth(move) for move in moves if isinstance(move, int)]
        sentences.append(self.comparison(verdict.hindsight))
        return self._words("phrases.gap").join(sentences)

    def seat(self, review: SeatReview) -> str:
        words, who = self._words, self._who(review.seat)
        if review.role is Role.WEREWOLF:
            return words("review.seat.wolf", who=who, chance=f"{review.exposure:.0%}")
        seats = words.listing(review.suspects)
        text = words("review.seat.good", who=who, seats=seats, found=review.wolves_found)
        if not review.ballots:
            return text
        votes = words("review.seat.votes", hits=review.ballots_on_wolves, ballots=review.ballots)
        return text + words("phrases.gap") + votes

    def turning_point(self, point: TurningPoint) -> str:
        words, events, side = self._words, self._record.events, point.gainer
        span = events[point.before.event : point.after.event]
        happenings = [text for event in span for text in self._happenings(event, span)]
        return words(
            "review.turn.sentence",
            what=words("review.turn.and").join(happenings) or words("review.turn.talk"),
            side=words(f"review.turn.{side}"),
            before=f"{point.before.of(side).value:.0%}",
            after=f"{point.after.of(side).value:.0%}",
        )

    def _happenings(self, event: ev.Event, span: Sequence[ev.Event]) -> Iterator[str]:
        match event:
            case ev.PackVoted(target=int(seat)):
                yield self._happening(event, seat)
                # Told after the attack that it met, though a protector wakes before the wolves.
                for ward in span:
                    if isinstance(ward, ev.Protected) and ward.target == seat:
                        protector = self._words(f"review.turn.{self._roles[ward.seat]}")
                        yield self._happening(ward, seat, protector=protector)
            case ev.Healed(target=seat) | ev.Poisoned(target=seat):
                yield self._happening(event, seat)
            case ev.Shot(target=seat) | ev.Checked(target=seat, is_wolf=True):
                yield self._happening(event, seat)
            case ev.Exiled(seat=seat) | ev.SelfDestructed(seat=seat) | ev.SheriffElected(seat=seat):
                yield self._happening(event, seat)
            case ev.NobodyExiled():
                yield self._words("review.turn.nobody_exiled")

    def _happening(self, event: ev.Event, seat: Seat, **values: str) -> str:
        key = f"review.turn.{to_snake(type(event).__name__)}"
        return self._words(key, who=self._who(seat), **values)

    def _speech(self, stances: Sequence[Stance]) -> str:
        words = self._words
        story = [stance for stance in stances if stance.kind in STORY]
        if not story:
            return words("review.speech.plain" if stances else "review.speech.silent")
        return words("review.speech.and").join(map(self._told, story[:MOST_TOLD]))

    def _told(self, stance: Stance) -> str:
        role = stance.role and self._words(f"roles.{stance.role}.a_name")
        return self._words(f"review.speech.{stance.kind}", seat=stance.seat, role=role)

    def _truth(self, seat: Seat) -> str:
        role = self._words(f"roles.{self._roles[seat]}.a_name")
        return self._words("review.truth", seat=seat, role=role)

    def _who(self, seat: Seat) -> str:
        role = self._words(f"roles.{self._roles[seat]}.name")
        return self._words("review.who", seat=seat, role=role)
