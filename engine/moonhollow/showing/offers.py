"""What a player might want to say just now: about one seat, about themselves, or in reply."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from moonhollow.rules.events import Spoke, WolfSpoke
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, REQUESTS, Ground, Stance, StanceKind, Topic
from moonhollow.showing.lines import Phrasebook
from moonhollow.showing.shown import ShownSoFar
from moonhollow.showing.stance_choices import FOR_THE_LIVING, Option, Options, StanceChoices
from moonhollow.talk.citations import what_happened
from moonhollow.talk.roles import cards_of, report_of, reporters_on

Kind = StanceKind

MOST_REASONS = 9
_CONDUCT = (Ground.VOTED, Ground.ELECTED, Ground.BACKED, Ground.ACCUSED)
_TO_EXPLAIN = (
    *(Ground.BROKE_WORD, Ground.CHANGED_CLAIM, Ground.CHANGED_SIDE, Ground.ABSTAINED),
    *(Ground.STAYED, *_CONDUCT),
)
_HARMLESS = (Ground.CLAIMED, Ground.WITHDREW, Ground.RAN)
_AGAINST = (
    *(Ground.NAMED_WOLF, Ground.OUTLIVED, Ground.MISQUOTED, Ground.DODGED, Ground.ACCUSER_DIED),
    *(Ground.CLAIMED_LATE, Ground.ALLIED, Ground.SILENT, *_TO_EXPLAIN),
)
_IN_FAVOUR = (
    *(Ground.CLEARED, Ground.SAVED, Ground.UNOPPOSED, Ground.GOT_BADGE, Ground.CLAIMED_FIRST),
    *_CONDUCT,
)
"""These are in the order in which they are offered."""
_TO_TAKE_UP = (
    *(Kind.VOTE, Kind.ABSTAIN, Kind.SUSPECT, Kind.TRUST, Kind.READ, Kind.ELECT, Kind.AMONG),
    *(Kind.ATTACK, Kind.POSE),
)


class Offers:
    """Each menu is a function, so that it is worked out as the table stands when it opens."""

    def __init__(self, shown: ShownSoFar, speaker: Seat) -> None:
        self.phrasebook = Phrasebook(shown, speaker)
        self._choices = StanceChoices(shown)
        self._shown = shown
        self._me = speaker

    def at_portrait(self, seat: Seat) -> dict[str, Options]:
        """By the key of each menu's name."""
        menus = {"ask": self._ask, "accuse": self._accuse, "defend": self._defend}
        menus |= {"agree": self._agree, "more": self._more}
        if self._shown.is_among_wolves:
            menus = {"plot": self._plot, "agree": self._agree, "dispute": self._dispute}
        if seat == self._me and self._shown.is_among_wolves:
            return {"plot": partial(self._plot, seat)}
        if seat == self._me:
            return {"defend": partial(self._defend, seat), **self.at_hand()}
        if seat in self._shown.knowledge.deaths:
            menus.pop("ask", None)
        return {name: partial(menu, seat) for name, menu in menus.items()}

    def at_hand(self) -> dict[str, Options]:
        """Those beside the draft."""
        if self._shown.is_among_wolves:
            return {
                "attack": partial(self._choices.completing, Stance(Kind.ATTACK)),
                "pose": partial(self._choices.completing, Stance(Kind.POSE)),
            }
        menus: dict[str, Options] = {"reply": self._reply} if self._owed() else {}
        menus |= {"claim": self._claim, "report": self._report}
        if cards_of(self._shown.board).seers:
            menus["badge_plan" if self._shown.board.rules.sheriff else "next_check"] = self._plan
        return menus | {"more": self._anything}

    # About another seat.

    def _ask(self, seat: Seat) -> Iterator[Option]:
        for topic in (Topic.ROLE, Topic.SUSPECTS, Topic.SIDE, Topic.NIGHT):
            if topic is not Topic.SIDE or self._shown.claims.seers:
                yield self._saying(Stance(Kind.ASK, seat, topic=topic))
        about = Stance(Kind.ASK, seat, topic=Topic.SUSPECTS)
        name = self._shown.narrator.seat
        others = [Option(name(s), (replace(about, other=s),)) for s in self._living() if s != seat]
        yield self._submenu("about", others)
        why = Stance(Kind.ASK, seat, topic=Topic.WHY)
        reasons = [
            Option(self.phrasebook.sentence(fact), (replace(why, other=fact.other), fact))
            for fact in self._facts(seat, (*_TO_EXPLAIN, *_HARMLESS))
        ]
        yield self._submenu("why", [self._saying(why), *reasons])

    def _accuse(self, seat: Seat) -> Iterator[Option]:
        charge, reasons = Stance(Kind.SUSPECT, seat), self._facts(seat, _AGAINST)
        if seat in self._living():
            call = Stance(Kind.VOTE, seat)
            yield self._submenu("with_call", self._with_reasons([charge], reasons, [call]))
        yield from self._with_reasons([charge], reasons)

    def _defend(self, seat: Seat, *lead: Stance) -> Iterator[Option]:
        plea, reasons = [*lead, Stance(Kind.TRUST, seat)], self._facts(seat, _IN_FAVOUR)
        name, then = self._shown.narrator.seat, partial(self._with_reasons, plea, reasons)
        others = (other for other in self._living() if other not in (seat, self._me))
        calls = [Option(name(s), more=partial(then, [Stance(Kind.VOTE, s)])) for s in others]
        yield self._submenu("call_instead", calls)
        role = self._shown.claims.standing.get(seat)
        if role and role.has_power and seat != self._me:
            side = self._with_reasons([Stance(Kind.READ, seat, role)], reasons)
            yield self._submenu("believe", side, role=self._shown.words(f"roles.{role}.name"))
        if seat in self._shown.knowledge.candidates:
            yield self._saying(Stance(Kind.ELECT, seat))
        yield from self._with_reasons(plea, reasons)

    def _agree(self, seat: Seat) -> Iterator[Option]:
        spoken = self._speeches_of(seat)
        if not spoken:
            yield Option(self._say("not_spoken"))
            return
        agreement = Stance(Kind.AGREE, seat)
        points = next(filter(None, map(self._points_in, reversed(spoken))), [])
        yield from (self._saying(agreement, point) for point in points)
        yield self._saying(agreement)

    def _dispute(self, seat: Seat) -> Iterator[Option]:
        if not self._speeches_of(seat):
            yield Option(self._say("not_spoken"))
            return
        denial, debate = Stance(Kind.DISPUTE, seat), self._shown.debate
        yield self._saying(denial)
        for argument in debate.uncorrected():
            facts = debate.facts_about(argument.cited.seat or seat)
            if argument.speaker == seat and (truth := what_happened(argument.cited, facts)):
                yield self._saying(denial, truth)

    def _more(self, seat: Seat) -> Iterator[Option]:
        yield from self._dispute(seat)
        yield Option(self._say("read"), more=partial(self._complete, Kind.READ, seat))
        if seat in self._living():
            yield Option(self._say("requests"))
            for effect in filter(self._shown.board.roles_that_can, REQUESTS):
                yield self._saying(Stance(Kind.REQUEST, seat, effect=effect))

    def _plot(self, seat: Seat) -> Iterator[Option]:
        if seat in self._living():
            yield self._saying(Stance(Kind.ATTACK, seat))
        if seat not in self._shown.knowledge.pack:
            yield Option(self._say("read"), more=partial(self._complete, Kind.READ, seat))
        elif seat in self._living():
            yield Option(self._say("pose"), more=partial(self._complete, Kind.POSE, seat))

    # About oneself.

    def _claim(self) -> Iterator[Option]:
        yield from self._choices.completing(Stance(Kind.CLAIM))
        if self._me in self._shown.claims.standing:
            yield self._saying(Stance(Kind.RETRACT_CLAIM))

    def _report(self) -> Iterator[Option]:
        """What the speaker really did comes first. Anything else is theirs to make up."""
        shown = self._shown
        for report in dict.fromkeys(report_of(use) for _, use in shown.knowledge.secrets):
            label = self._say("truly", report=shown.narrator.stance(report))
            yield Option(label, (*self._claim_for(report.kind), report))
        for kind in REPORTED_EFFECTS:
            if shown.board.roles_that_can(REPORTED_EFFECTS[kind]):
                claim = self._claim_for(kind)
                options = _after(claim, partial(self._choices.completing, Stance(kind)))
                yield Option(shown.words(f"saying.kind.{kind}"), more=options)

    def _plan(self, *checks: Stance) -> Iterator[Option]:
        """Whom to check first, whom after that, and who gets the badge if the first is a wolf."""
        taken = {self._me, *self._shown.claims.checks[self._me], *(each.seat for each in checks)}
        has_badge = self._shown.board.rules.sheriff
        yield Option(self._say("check_second" if checks else "check_first"))
        if checks:
            yield Option(self._say("nobody"), more=partial(self._heirs, *checks))
        for seat in (seat for seat in self._living() if seat not in taken):
            name, plan = self._shown.narrator.seat(seat), (*checks, Stance(Kind.WILL_CHECK, seat))
            if has_badge:
                yield Option(name, more=partial(self._heirs if checks else self._plan, *plan))
            else:
                yield Option(name, (*self._claim_for(Kind.CHECKED_GOOD), *plan))

    def _heirs(self, *checks: Stance) -> Iterator[Option]:
        first, narrator = checks[0].seat, self._shown.narrator
        if_good = Stance(Kind.BADGE_IF_GOOD, first, other=first)
        plan = (*self._claim_for(Kind.CHECKED_GOOD), *checks, if_good)
        yield Option(self._say("if_wolf", seat=narrator.seat(first)))
        for heir in (None, *(seat for seat in self._living() if seat not in (first, self._me))):
            label = narrator.seat(heir) if heir else self._say("tear")
            yield Option(label, (*plan, Stance(Kind.BADGE_IF_WOLF, first, other=heir)))

    def _anything(self) -> Iterator[Option]:
        topics = (Topic.ROLE, Topic.SUSPECTS, Topic.SIDE, Topic.NIGHT)
        yield self._submenu("ask_all", [self._saying(Stance(Kind.ASK, topic=t)) for t in topics])
        kinds = [Kind.VOTE, Kind.AMONG, Kind.READ, Kind.REQUEST, Kind.ABSTAIN]
        if self._me in self._shown.claims.calls[self._shown.claims.day]:
            kinds.append(Kind.RETRACT_VOTE)
        yield from self._choices.of_kinds(kinds)

    def _reply(self) -> Iterator[Option]:
        for seat, topic in self._owed():
            subject = self._say(f"topic.{topic}" if topic else "charge")
            yield Option(f"{self._shown.narrator.seat(seat)} · {subject}")
            yield from self._answers(Stance(Kind.ANSWER, seat), topic)

    def _answers(self, answer: Stance, topic: Topic | None) -> Iterable[Option]:
        """With no topic, it is a charge that is answered."""
        shown, seers = self._shown, self._shown.claims.seers
        match topic:
            case Topic.ROLE:
                return _after([answer], self._claim)()
            case Topic.NIGHT:
                return [*_after([answer], self._report)(), self._saying(answer)]
            case Topic.SIDE if set(seers) - {self._me}:
                reads = (Stance(Kind.READ, s, shown.claims.standing[s]) for s in seers)
                return [self._saying(answer, read) for read in reads if read.seat != self._me]
            case Topic.SUSPECTS:
                kinds = partial(self._choices.of_kinds, [Kind.SUSPECT, Kind.TRUST, Kind.VOTE])
                return _after([answer], kinds)()
        return self._defend(self._me, answer)

    # The parts.

    def _owed(self) -> list[tuple[Seat, Topic | None]]:
        """Who put the latest two questions and on what, or else the latest charge."""
        questions = self._shown.claims.questions_to(self._me)
        asked = list(dict.fromkeys((said.speaker, said.stance.topic) for said in questions))
        accusers = self._shown.exchange.accused.get(self._me, [])
        return asked[-2:] or [(seat, None) for seat in accusers[-1:]]

    def _claim_for(self, report: StanceKind) -> tuple[Stance, ...]:
        """The claim that must go with a report, unless it has been made."""
        able, role = reporters_on(self._shown.board, report), self._shown.role
        if not able or self._shown.claims.roles.get(self._me) in able:
            return ()
        return (Stance(Kind.CLAIM, role=role if role in able else able[0]),)

    def _facts(self, seat: Seat, grounds: Sequence[Ground]) -> list[Stance]:
        """The latest of each, the weightiest first."""
        facts = {(f.ground, f.other): f for f in self._shown.debate.facts_about(seat)}
        latest_first = [*facts.values()][::-1]
        return [f for ground in grounds for f in latest_first if f.ground is ground][:MOST_REASONS]

    def _with_reasons(
        self, lead: Sequence[Stance], facts: Sequence[Stance], end: Sequence[Stance] = ()
    ) -> list[Option]:
        reasons = [Option(self.phrasebook.sentence(fact), (*lead, fact, *end)) for fact in facts]
        return [self._saying(*lead, *end), *[Option(self._say("because"))] * bool(facts), *reasons]

    def _speeches_of(self, seat: Seat) -> list[Spoke | WolfSpoke]:
        """Those that the speaker's present listeners heard."""
        kind = WolfSpoke if self._shown.is_among_wolves else Spoke
        spoken = (e for e in self._shown.events if isinstance(e, Spoke | WolfSpoke))
        return [each for each in spoken if type(each) is kind and each.seat == seat]

    def _points_in(self, spoke: Spoke | WolfSpoke) -> list[Stance]:
        """The calls and reads that another could take up, a wolf check being a call."""
        points = (
            replace(each, kind=Kind.VOTE) if each.kind is Kind.CHECKED_WOLF else each
            for each in spoke.speech.stances
        )
        return [
            point
            for point in dict.fromkeys(points)
            if point.kind in _TO_TAKE_UP and (point.seat != self._me or point.kind is Kind.POSE)
            if point.kind not in FOR_THE_LIVING or point.seat in self._living()
        ]

    def _complete(self, kind: StanceKind, seat: Seat) -> Iterator[Option]:
        return self._choices.completing(Stance(kind, seat))

    def _saying(self, *stances: Stance) -> Option:
        return Option(self.phrasebook.line(stances).text, stances)

    def _submenu(self, key: str, options: Sequence[Option], **values: object) -> Option:
        return Option(self._say(key, **values), more=lambda: options)

    def _living(self) -> list[Seat]:
        return self._shown.knowledge.alive

    def _say(self, key: str, **values: object) -> str:
        return self._shown.words(f"saying.{key}", **values)


def _after(lead: Sequence[Stance], options: Options) -> Options:
    """The same menu, with these stances ahead of each choice's own."""
    return lambda: [
        Option(label, stances and (*lead, *stances), more and _after(lead, more))
        for label, stances, more in options()
    ]
