"""Is this what you meant? What to ask a person before a legal move that looks like a slip."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge, Phase
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.rules.views import View
from moonhollow.talk.claims import Claims
from moonhollow.talk.hearing import hear
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words

_CHECKS = (StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)
_POTIONS = (StanceKind.SAVED, StanceKind.POISONED)
_REPORTS_OF = {
    Role.SEER: _CHECKS,
    Role.WITCH: _POTIONS,
    Role.GUARD: (StanceKind.PROTECTED,),
    Role.DOCTOR: (StanceKind.PROTECTED,),
}
_CAMPAIGNS = (AskKind.CAMPAIGN, AskKind.CAMPAIGN_TIE)
_NO_NAMES: Mapping[Seat, str] = MappingProxyType({})
_ONLOOKER = 0


def doubts(
    move: Move, ask: Ask, view: View, words: Words, names: Mapping[Seat, str] = _NO_NAMES
) -> list[str]:
    """Sentences for the person to confirm. A lie that could be true of another role raises none."""
    doubter = _Doubter(view, Narrator(words, names))
    if isinstance(move, Speech):
        return list(dict.fromkeys(doubter.of_speech(move, ask.kind)))
    return list(doubter.of_target(move, ask.kind)) if isinstance(move, int) else []


class _Doubter:
    def __init__(self, view: View, narrator: Narrator) -> None:
        self._me = view.seat
        self._claims = Claims(view.events)
        self._known = Knowledge.of(view.events)
        self._narrator = narrator

    def of_target(self, seat: Seat, kind: AskKind) -> Iterator[str]:
        if kind not in (AskKind.ATTACK, AskKind.VOTE):
            return
        if seat == self._me:
            yield self._say(f"{kind}_self")
        elif seat in self._known.deaths:
            yield self._say(f"{kind}_dead", seat)
        elif kind is AskKind.ATTACK and self._known.roles.get(seat) is Role.WEREWOLF:
            yield self._say("attack_packmate", seat)

    def of_speech(self, speech: Speech, kind: AskKind) -> Iterator[str]:
        if kind is not AskKind.WOLF_TALK:
            yield from self._of_reports(speech.stances)
        for stance in speech.stances:
            if stance.seat and stance.kind in (StanceKind.ATTACK, StanceKind.VOTE):
                yield from self.of_target(stance.seat, AskKind(stance.kind.value))
        if kind not in (AskKind.WOLF_TALK, *_CAMPAIGNS):
            # No speaker is heard to call for their own exile, so listen as an onlooker would.
            overheard = hear(speech.text, _ONLOOKER, self._known.board, self._narrator.names)
            if Stance(StanceKind.VOTE, self._me) in overheard:
                yield self._say("vote_self")

    def _of_reports(self, stances: tuple[Stance, ...]) -> Iterator[str]:
        """Only what is new, since a report that is repeated has been confirmed once."""
        earlier = [said.stance for said in self._claims.said if said.speaker == self._me]
        new = [stance for stance in stances if stance not in earlier]
        story = [*earlier, *new]
        for stance in new:
            if stance.seat and any(stance.kind in kinds for kinds in _REPORTS_OF.values()):
                yield from self._of_possibility(stance.kind, stance.seat, story)
                yield from self._of_truth(stance)

    def _of_possibility(self, kind: StanceKind, seat: Seat, story: list[Stance]) -> Iterator[str]:
        """What anyone at the table could tell is false."""
        known = self._known
        family = _CHECKS if kind in _CHECKS else (kind,)
        seats = list(dict.fromkeys(each.seat for each in story if each.kind in family if each.seat))
        listed = self._narrator.seats(seats)
        if kind in _POTIONS and len(seats) > 1:
            yield self._say(f"{kind}_twice", seats=listed)
        elif len(seats) > known.day:
            key = "too_many_checks" if kind in _CHECKS else "too_many_wards"
            yield self._say(key, seats=listed, night=known.day)
        if kind in _CHECKS:
            yield from self._of_check(kind, seat, story)
        # The sheriff is elected before the night's dead are named.
        is_past_dawn = known.phase is not Phase.ELECTION
        if kind is StanceKind.POISONED and is_past_dawn and seat not in known.deaths:
            yield self._say("poisoned_lives", seat)

    def _of_check(self, kind: StanceKind, seat: Seat, story: list[Stance]) -> Iterator[str]:
        shown = self._claims.shown.get(seat)
        says_wolf = kind is StanceKind.CHECKED_WOLF
        wolves = {each.seat for each in story if each.kind is StanceKind.CHECKED_WOLF}
        if seat == self._me:
            yield self._say("checked_self")
        elif all(Stance(check, seat) in story for check in _CHECKS):
            yield self._say("changed_check", seat)
        elif shown and says_wolf != (shown is Role.WEREWOLF):
            a_role = self._narrator.words(f"roles.{shown}.a_name")
            yield self._say("check_disproved", seat, a_role=a_role)
        elif says_wolf and len(wolves) > self._known.board.roles.count(Role.WEREWOLF):
            yield self._say("too_many_wolves")

    def _of_truth(self, report: Stance) -> Iterator[str]:
        """A true holder's report that differs from what they did: a slip, or a lie."""
        role = self._known.roles.get(self._me)
        deeds = list(dict.fromkeys(_report_of(use) for _, use in self._known.secrets))
        if role and report.kind in _REPORTS_OF.get(role, ()) and report not in deeds:
            said, truth = self._narrator.stance(report), map(self._narrator.stance, deeds)
            key = "untrue" if deeds else "never_done"
            yield self._say(key, said=said, truth=self._narrator.words.listing(truth))

    def _say(self, key: str, seat: Seat | None = None, **values: object) -> str:
        return self._narrator.words(f"doubts.{key}", seat=self._narrator.seat(seat), **values)


def _report_of(use: ev.Checked | ev.Healed | ev.Poisoned | ev.Protected) -> Stance:
    match use:
        case ev.Checked():
            kind = StanceKind.CHECKED_WOLF if use.is_wolf else StanceKind.CHECKED_GOOD
        case ev.Healed():
            kind = StanceKind.SAVED
        case ev.Poisoned():
            kind = StanceKind.POISONED
        case ev.Protected():
            kind = StanceKind.PROTECTED
    return Stance(kind, use.target)
