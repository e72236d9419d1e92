"""Is this what you meant? What to ask a person before a legal move that looks like a slip."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge, Phase
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, Speech, Stance, StanceKind, reports_of
from moonhollow.rules.views import View
from moonhollow.talk.claims import Claims, claimed_role
from moonhollow.talk.hearing import hear, mentions
from moonhollow.talk.narration import Narrator
from moonhollow.talk.roles import CHECKS, faults_of, report_of, seats_reported
from moonhollow.text.catalogue import Words

_CAMPAIGNS = (AskKind.CAMPAIGN, AskKind.CAMPAIGN_TIE)
_DYING_BLOWS = (AskKind.SHOOT, AskKind.TAKE, AskKind.CHARM)
_BLOWS = (AskKind.ATTACK, AskKind.VOTE, AskKind.POTION, AskKind.DUEL)
_NO_NAMES: Mapping[Seat, str] = MappingProxyType({})
_ONLOOKER = 0
_OF_THE_LIVING = (StanceKind.ASK, StanceKind.REQUEST, StanceKind.WILL_CHECK, StanceKind.ELECT)
"""A false citation is not among the slips: to be corrected at the table is part of the game."""


def doubts(
    move: Move, ask: Ask, view: View, words: Words, names: Mapping[Seat, str] = _NO_NAMES
) -> list[str]:
    """Sentences for the person to confirm. A lie that could be true of another role raises none."""
    doubter = _Doubter(view, Narrator(words, names))
    if isinstance(move, Speech):
        return list(dict.fromkeys(doubter.of_speech(move, ask.kind)))
    if move is None and ask.kind in (AskKind.DUEL, AskKind.TAKE):
        return [words("doubts.power_wasted")]
    return list(doubter.of_target(move, ask.kind)) if isinstance(move, int) else []


class _Doubter:
    """Finds the likely slips in one person's move."""

    def __init__(self, view: View, narrator: Narrator) -> None:
        self._me = view.seat
        self._claims = Claims(view.events)
        self._known = Knowledge.of(view.events)
        self._narrator = narrator

    def of_target(self, seat: Seat, kind: AskKind) -> Iterator[str]:
        if kind in _DYING_BLOWS and seat in self._known.pack:
            yield self._say("shoot_packmate" if kind is AskKind.SHOOT else "take_packmate", seat)
        if kind in _BLOWS and {seat, self._me} == {*self._known.lovers}:
            yield self._say("harm_lover", seat)
        if kind is AskKind.SLEEP and seat in self._known.situation(self._me).last_targets:
            yield self._say("second_sleep", seat)
        if kind not in (AskKind.ATTACK, AskKind.VOTE):
            return
        if seat == self._me:
            yield self._say(f"{kind}_self")
        elif seat in self._known.deaths:
            yield self._say(f"{kind}_dead", seat)
        elif kind is AskKind.ATTACK and seat in self._known.pack:
            yield self._say("attack_packmate", seat)

    def of_speech(self, speech: Speech, kind: AskKind) -> Iterator[str]:
        board, names = self._known.board, self._narrator.names
        if kind is not AskKind.WOLF_TALK:
            yield from self._of_reports(speech.stances)
        for stance in speech.stances:
            if stance.seat and stance.kind in (StanceKind.ATTACK, StanceKind.VOTE):
                yield from self.of_target(stance.seat, AskKind(stance.kind.value))
            elif stance.kind in _OF_THE_LIVING and stance.seat in self._known.deaths:
                yield self._say("needs_living", stance.seat, said=self._narrator.stance(stance))
            elif stance.kind is StanceKind.CLAIM and stance.role and stance.role.is_wolf:
                yield self._say("confession")
        is_named = any(each.seat == self._me for each in mentions(speech.text, board, names))
        if is_named and kind not in (AskKind.WOLF_TALK, *_CAMPAIGNS):
            # No speaker is heard to call for their own exile, so listen as an onlooker would.
            overheard = hear(speech.text, _ONLOOKER, board, names)
            if Stance(StanceKind.VOTE, self._me) in overheard:
                yield self._say("vote_self")

    def _of_reports(self, stances: tuple[Stance, ...]) -> Iterator[str]:
        """Only what is new, since a report that is repeated has been confirmed once."""
        starts_afresh = Stance(StanceKind.RETRACT_CLAIM) in stances
        earlier = () if starts_afresh else self._claims.reports[self._me]
        new = [each for each in stances if each.kind in REPORTED_EFFECTS and each not in earlier]
        claim = claimed_role(self._known.board, stances, self._claims.standing.get(self._me))
        for report in new:
            yield from self._of_possibility(report, [*earlier, *new], claim)
            yield from self._of_truth(report)

    def _of_possibility(
        self, report: Stance, story: list[Stance], claim: Role | None
    ) -> Iterator[str]:
        """What anyone at the table could tell is false."""
        known, kind, seat = self._known, report.kind, report.seat
        listed = self._narrator.seats(seats_reported(story, kind))
        for fault in faults_of(report, story, known.board, claim, known.day):
            yield self._say(fault, seat, seats=listed, night=known.day)
        shown = self._claims.shown.get(seat or self._me)
        if kind in CHECKS and seat == self._me:
            yield self._say("checked_self")
        elif kind in CHECKS and shown and kind is not CHECKS[shown.spec.checks_as_wolf]:
            a_role = self._narrator.words(f"roles.{shown}.a_name")
            yield self._say("check_disproved", seat, a_role=a_role)
        # The sheriff is elected before the night's dead are named.
        must_have_died = known.phase is not Phase.ELECTION
        must_have_died &= not known.board.roles_that_can(Effect.SLEEP)
        if kind is StanceKind.POISONED and must_have_died and seat not in known.deaths:
            yield self._say("poisoned_lives", seat)

    def _of_truth(self, report: Stance) -> Iterator[str]:
        """A true holder's report that differs from what they did: a slip, or a lie."""
        role = self._known.roles.get(self._me)
        uses = list(dict.fromkeys(report_of(use) for _, use in self._known.secrets))
        if role and report.kind in reports_of(role) and report not in uses:
            said, truth = self._narrator.stance(report), map(self._narrator.stance, uses)
            key = "untrue" if uses else "never_done"
            yield self._say(key, said=said, truth=self._narrator.words.listing(truth))

    def _say(self, key: str, seat: Seat | None = None, **values: object) -> str:
        return self._narrator.words(f"doubts.{key}", seat=self._narrator.seat(seat), **values)
