"""A speech in the making. Each line is added with the stances that it carries, so the two agree.

Its methods are the things that any speech may have to say: who I am, whose side I take, whom I
suspect and why, and where my vote is going.
"""

from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.reasons import Reason, Reasons
from moonhollow.players.bot.standpoint import SUSPECTED, Standpoint
from moonhollow.players.bot.story import Report
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.roles.spec import SPOKEN_AS
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import CHECKS, is_seer

CHORUS = 2
"""After this many calls on one seat, a speaker with nothing new just joins in."""
TWO_REASONS = 0.25


class Draft:
    def __init__(self, mind: Mind, standpoint: Standpoint) -> None:
        self.mind, self.standpoint = mind, standpoint
        self.reasons = Reasons(mind, standpoint)
        self.lines: list[Line] = []
        self._stances: dict[Stance, None] = {}

    @property
    def stances(self) -> tuple[Stance, ...]:
        return tuple(self._stances)

    def has(self, kind: StanceKind, seat: Seat | None = None) -> bool:
        return any(each.kind is kind and seat in (None, each.seat) for each in self._stances)

    def say(self, line: Line, *stances: Stance) -> None:
        """What has been said already is not said again, but another listener is told so."""
        said = next((each for each in self.lines if _gist(each) == _gist(line)), None)
        if said is None:
            self.lines.append(line)
        elif line.to not in (None, said.to):
            self.lines.append(Line("speech.answer.same", to=line.to))
        self.imply(*stances)

    def imply(self, *stances: Stance) -> None:
        """For what another line has already put into words."""
        self._stances |= dict.fromkeys(stances)

    def cite(self, reason: Reason) -> Line:
        """The clause to put in a line."""
        self.reasons.give(reason)
        self.imply(*filter(None, [reason.fact]))
        return reason.clause

    def tell_story(self) -> None:
        """Any new claim, and the reports not yet made."""
        story = self.standpoint.story
        if story.claim:
            self.say(self._claim(story.claim), Stance(StanceKind.CLAIM, role=story.claim))
        for kind in dict.fromkeys(report.kind for report in story.reports):
            reports = [report for report in story.reports if report.kind is kind]
            if len(reports) > 1 and kind in CHECKS:
                self.recall_reports([Stance(kind, report.seat) for report in reports])
                continue
            for report in reports:
                key = f"speech.report.{self._report_key(report)}"
                line = Line(key, report.seat, day=report.night, link="and")
                self.say(line, Stance(kind, report.seat))

    def recall_reports(self, reports: list[Stance]) -> None:
        """Without their nights."""
        for kind in dict.fromkeys(report.kind for report in reports):
            seats = tuple(each.seat for each in reports if each.kind is kind and each.seat)
            key = f"speech.recall.{self._manner}{kind}"
            if self.mind.me in seats:
                self.say(Line("speech.recall.self", link="and"))
            if others := tuple(seat for seat in seats if seat != self.mind.me):
                self.say(Line(key, others, link="and"))
        self.imply(*reports)

    def take_side(self, seer: Seat) -> None:
        mind, claims = self.mind, self.mind.claims
        earlier = claims.backed.get(mind.me)
        if earlier and earlier != seer and earlier in claims.seers:
            line = self._change_of_side(earlier, seer)
        elif seer in mind.memory.deaths:
            line = Line("speech.side_dead", seer)
        elif claims.seers == [seer]:
            line = Line("speech.side_alone", seer)
        elif why := self.reasons.in_favour(seer):
            line = Line("speech.side", seer, why=self.cite(why))
        elif flaw := next(filter(None, map(self.reasons.against, claims.rivals(seer))), None):
            line = Line("speech.side_by_rival", seer, why=self.cite(flaw))
        else:
            line = Line("speech.side_again" if earlier else "speech.side_plain", seer)
        self.say(line, Stance(StanceKind.READ, seer, claims.standing[seer]))

    def _change_of_side(self, earlier: Seat, seer: Seat) -> Line:
        """Always with a reason: a fact, the company, or that both may have to go."""
        mind, claims = self.mind, self.mind.claims
        if why := self.reasons.against(earlier) or self.reasons.in_favour(seer):
            return Line("speech.side_lost", earlier, seer, why=self.cite(why))
        if seer in claims.dead and earlier not in claims.dead:
            return Line("speech.side_to_be_sure", earlier, seer)
        seats = (s for s in mind.others if s not in (seer, self.standpoint.suspect))
        trusted = (seat for seat in seats if self.reasons.wolf[seat] < SUSPECTED)
        if company := tuple(s for s in trusted if claims.backed.get(s) == seer)[:3]:
            return Line("speech.side_follows", seer, earlier, why=Line("speech.company", company))
        return Line("speech.side_changed", seer, earlier)

    def vouch(self, seat: Seat) -> None:
        why = self.reasons.in_favour(seat)
        line = Line("speech.trust", seat, why=self.cite(why)) if why else None
        self.say(line or Line("speech.trust_hunch", seat), Stance(StanceKind.TRUST, seat))

    def accuse(self, seat: Seat, *, calls_vote: bool = False, may_echo: bool = True) -> None:
        """With a reason, unless this speech or the table's last few have given it already."""
        is_echo = False
        self._leave_side_of(seat)
        if Stance(StanceKind.SAVED, seat) in (
            *self.mind.claims.reports[self.mind.me],
            *self._stances,
        ):
            self.say(Line("speech.own_save", seat))
        if not (self._goes_without_saying(seat) and calls_vote):
            why = self.reasons.against(seat)
            callers = [*self.mind.claims.calls[self.mind.day].values()].count(seat)
            has_nothing_new = not (why and why.is_fresh and why.fact)
            is_echo = (
                may_echo and calls_vote and callers >= CHORUS and has_nothing_new and not self.leads
            )
            is_echo &= self.mind.me not in self.mind.memory.pardoned
            is_echo &= self.mind.claims.suspects.get(self.mind.me, seat) == seat
            if not is_echo and (why or not self._has_backed_rival_of(seat)):
                self.say(self._charge(seat, why))
        self.imply(Stance(StanceKind.SUSPECT, seat))
        if is_echo:
            key, to = ("vote_to_surely", seat) if self._listener == seat else ("vote_settled", None)
            self.say(Line(f"speech.{key}", seat, to=to), Stance(StanceKind.VOTE, seat))
        elif calls_vote:
            self.call_vote(seat)

    def call_vote(self, seat: Seat) -> None:
        mind, wolf = self.mind, self.reasons.wolf
        calls = mind.claims.calls[mind.day]
        allies = [s for s in mind.others if calls.get(s) == seat and wolf[s] < SUSPECTED]
        self._leave_side_of(seat)
        last = self.lines[-1] if self.lines else Line("")
        if mind.me in mind.memory.pardoned:
            line = Line("speech.vote_for_me", seat)
        elif mind.ask.kind is AskKind.LAST_WORDS:
            line = Line("speech.vote_later", seat)
        elif calls.get(mind.me) not in (None, seat) and not last.key.startswith("speech.side"):
            key = "vote_moved_there" if last.who == seat and not last.to else "vote_moved"
            line = Line(
                f"speech.{key}", seat, calls[mind.me], to=last.to if last.to == seat else None
            )
        elif self._listener == seat:
            line = Line(f"speech.vote_to{'_surely' * (wolf[seat] > 0.9)}", seat, to=seat)
        elif calls.get(mind.me) == seat:
            line = Line("speech.vote_stays", seat)
        elif mind.me == mind.memory.sheriff:
            line = Line("speech.vote_sheriff", seat)
        elif allies and not self.leads and mind.dares(1 - mind.temper.thorough):
            line = Line("speech.vote_along", seat, allies[-1])
        else:
            line = Line("speech.vote_lean" if wolf[seat] < SUSPECTED else "speech.vote", seat)
        follows = last.who == seat or last.key.startswith("speech.side")
        self.say(line._replace(link="so" if follows else None), Stance(StanceKind.VOTE, seat))

    def _leave_side_of(self, seat: Seat) -> None:
        """Nobody turns on the seer they backed without a word about it."""
        claims, seer = self.mind.claims, self.reasons.seer
        is_leaving = claims.backed.get(self.mind.me) == seat and seer in claims.rivals(seat)
        if seer and seer != self.mind.me and is_leaving and not self.has(StanceKind.READ):
            read = Stance(StanceKind.READ, seer, claims.standing[seer])
            self.say(self._change_of_side(seat, seer), read)

    @property
    def _listener(self) -> Seat | None:
        return self.lines[-1].to if self.lines else None

    @property
    def leads(self) -> bool:
        """Whether the table looks to this speech for more than an echo."""
        is_parting = self.mind.ask.kind in (AskKind.LAST_WORDS, AskKind.DEFEND)
        return is_parting or self.mind.me in (self.mind.memory.sheriff, self.reasons.seer)

    def _goes_without_saying(self, seat: Seat) -> bool:
        """To report a wolf, counter a claim or back its rival is accusation enough."""
        story = self.standpoint.story
        is_countered = story.claim is not None and self.reasons.has_my_role(seat)
        is_named = any(self.has(k, seat) for k in (StanceKind.CHECKED_WOLF, StanceKind.SUSPECT))
        return is_named or is_countered or self._has_backed_rival_of(seat)

    def _has_backed_rival_of(self, seat: Seat) -> bool:
        return any(self.has(StanceKind.READ, rival) for rival in self.mind.claims.rivals(seat))

    def _charge(self, seat: Seat, why: Reason | None) -> Line:
        mind, reasons = self.mind, self.reasons
        if seat in mind.claims.confessed:
            return Line("speech.confessed", seat)
        if reasons.checks.get(seat):  # A certainty, which no personality should hedge.
            return Line("speech.my_check", seat)
        if reasons.has_my_role(seat) and not (why and why.fact):
            return Line("speech.my_card", seat, role=reasons.role)
        if why is None:
            is_rival = reasons.seer is not None and reasons.seer in mind.claims.rivals(seat)
            return (
                Line("speech.impostor", seat, reasons.seer)
                if is_rival
                else Line("speech.hunch", seat)
            )
        clause = self.cite(why)
        if reasons.wolf[seat] < SUSPECTED:
            return Line("speech.lean", seat, why=clause)
        # Where an open floor follows, a second reason is kept for it.
        has_time = not mind.board.rules.open_floor and mind.dares(TWO_REASONS)
        more = reasons.against(seat) if has_time else None
        is_new = more and more.is_fresh and more.fact and more.clause.other != clause.other
        also = self.cite(more) if more and is_new else None
        # Whoever is no bot is accused to their face, and the others now and then.
        is_direct = seat not in mind.seating.bots or mind.dares(0.25)
        if is_direct and seat in mind.others and mind.ask.kind is not AskKind.LAST_WORDS:
            return Line("speech.suspect_to", seat, why=clause, also=also, to=seat)
        return Line("speech.suspect", seat, why=clause, also=also)

    def _claim(self, role: Role) -> Line:
        mind = self.mind
        rivals = [seat for seat in mind.claims.claimants(role) if not mind.memory.is_shown(seat)]
        if role.has_power and rivals and mind.board.roles.count(role) == 1:
            return Line("speech.claim.counter", other=rivals[-1], role=role)
        if mind.claim in mind.cards.plain:
            key = "unmasked"
        elif mind.ask.kind is AskKind.LAST_WORDS:
            key = "dying"
        elif not role.has_power:
            key = "plain"
        elif is_seer(role):
            key = "seer"
        else:
            is_accused = any(likes.get(mind.me) is False for likes in mind.claims.likes.values())
            key = "pressed" if self.standpoint.story.pressed and is_accused else "power"
        return Line(f"speech.claim.{key}", role=role)

    @property
    def _manner(self) -> str:
        """Opens the key of a report, for a power that has words of its own."""
        role = self.reasons.role
        return next((f"{effect}." for effect in SPOKEN_AS if role and role.can(effect)), "")

    def _report_key(self, report: Report) -> str:
        if self._manner:
            return self._manner + report.kind
        if report.kind in CHECKS:
            result = "wolf" if report.kind is StanceKind.CHECKED_WOLF else "good"
            return f"{result}_gone" if report.seat in self.mind.memory.deaths else result
        is_own = report.seat == self.mind.me and report.kind is not StanceKind.POISONED
        return f"{report.kind}_self" if is_own else report.kind


def _gist(line: Line) -> Line:
    return line._replace(to=None, link=None)
