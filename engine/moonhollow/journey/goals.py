"""What an evening may ask of the person, each judged from the finished match."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeAlias, TypeVar

from moonhollow.analysis.guesses import scored_guesses
from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.timeline import Timeline
from moonhollow.records.entries import MatchRecord
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.rules.views import seen_from
from moonhollow.talk.claims import FRIENDLY, HOSTILE, Claims
from moonhollow.talk.debate import Debate
from moonhollow.talk.roles import CHECKS, is_seer, report_of

E = TypeVar("E", bound=ev.Event)


class Attempt:
    """A finished evening. What happened before the person sat down is not theirs."""

    def __init__(self, record: MatchRecord) -> None:
        header, result = record.header, record.result
        if not (header.user_seat and header.evening and result):
            raise ValueError("only a finished evening can be judged")
        self.record, self.result, self.me = record, result, header.user_seat
        self.roles = dict(enumerate(result.roles, 1))
        self.wolves = {seat for seat, role in self.roles.items() if role.is_wolf}
        start = max(1, header.evening.event)
        self._before, self._since = record.events[:start], record.events[start:]

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self._since if isinstance(event, kind)]

    def on_first_day(self, kind: type[E]) -> Iterator[E]:
        """Until the first nightfall after a day."""
        is_day = Knowledge.of(self._before).dawns > 0
        for event in self._since:
            is_day |= isinstance(event, ev.DayBroke)
            if is_day and isinstance(event, ev.NightFell):
                return
            if isinstance(event, kind):
                yield event

    @cached_property
    def at_the_end(self) -> Knowledge:
        return Knowledge.of(self.record.events)

    @cached_property
    def stances(self) -> list[Stance]:
        """The person's."""
        spoken = (spoke for spoke in self.all(ev.Spoke) if spoke.seat == self.me)
        return [stance for spoke in spoken for stance in spoke.speech.stances]

    @cached_property
    def votes(self) -> list[Seat | None]:
        """The person's, for an exile."""
        counts = (count for count in self.all(ev.BallotCounted) if count.kind is AskKind.VOTE)
        return [target for count in counts for voter, target in count.votes if voter == self.me]

    @cached_property
    def fooled(self) -> set[Seat]:
        lies = (lie for lie in lies_in(Timeline(self.record)) if lie.liar == self.me)
        return {believer.seat for lie in lies for believer in lie.believers}

    def targets(self, kind: type[ev.PowerUsed | ev.Shot | ev.Duelled]) -> list[Seat]:
        return [use.target for use in self.all(kind) if use.seat == self.me]

    def said_of(self, *kinds: StanceKind) -> set[Seat | None]:
        return {stance.seat for stance in self.stances if stance.kind in kinds}

    @property
    def claims_seer(self) -> bool:
        """Outright, or by reporting a check."""
        claims = (stance.role for stance in self.stances if stance.kind is StanceKind.CLAIM)
        return any(map(is_seer, claims)) or bool(self.said_of(*CHECKS))

    @property
    def false_seers(self) -> set[Seat]:
        claimants = Claims(seen_from("public", self.record.events)).seers
        return {*claimants} - {self.true_seer}

    @property
    def true_seer(self) -> Seat:
        return next(seat for seat, role in self.roles.items() if is_seer(role))

    @property
    def first_exile(self) -> Seat | None:
        return next((exile.seat for exile in self.on_first_day(ev.Exiled)), None)


Goal: TypeAlias = Callable[[Attempt], bool]
"""Its function's name is its key in the catalogue and in the progress file."""


def win(played: Attempt) -> bool:
    return played.me in played.result.winners


def survive(played: Attempt) -> bool:
    return played.me not in played.at_the_end.deaths


def report_a_check(played: Attempt) -> bool:
    checks = (check for check in played.all(ev.Checked) if check.seat == played.me)
    return any(report_of(check) in played.stances for check in checks)


def vote_for_a_wolf(played: Attempt) -> bool:
    return bool(played.votes) and played.votes[0] in played.wolves


def vote_only_for_wolves(played: Attempt) -> bool:
    return bool(played.votes) and played.wolves.issuperset(played.votes)


def vote_mostly_for_wolves(played: Attempt) -> bool:
    return 2 * sum(vote in played.wolves for vote in played.votes) > len(played.votes)


def accuse_and_exile_a_wolf(played: Attempt) -> bool:
    exiled = {exile.seat for exile in played.all(ev.Exiled)}
    return bool(played.wolves & exiled & played.said_of(*HOSTILE) & {*played.votes})


def ask_a_question(played: Attempt) -> bool:
    return bool(played.said_of(StanceKind.ASK))


def give_a_true_reason(played: Attempt) -> bool:
    debate = Debate(seen_from("public", played.record.events))
    own = (each for each in debate.arguments if each.speaker == played.me)
    return any(each.fact and each.cited in played.stances for each in own)


def draw_no_vote(played: Attempt) -> bool:
    counts = (count for count in played.all(ev.BallotCounted) if count.kind is AskKind.VOTE)
    against = {voter for count in counts for voter, at in count.votes if at == played.me}
    return against <= played.wolves


def save_a_good_player(played: Attempt) -> bool:
    return any(seat not in played.wolves for seat in played.targets(ev.Healed))


def poison_a_wolf(played: Attempt) -> bool:
    return not played.wolves.isdisjoint(played.targets(ev.Poisoned))


def accuse_and_win(played: Attempt) -> bool:
    return win(played) and accuse_and_exile_a_wolf(played)


def accuse_no_friend(played: Attempt) -> bool:
    return played.wolves.issuperset(played.said_of(*HOSTILE))


def win_the_badge(played: Attempt) -> bool:
    return any(elected.seat == played.me for elected in played.all(ev.SheriffElected))


def give_a_badge_plan(played: Attempt) -> bool:
    return bool(played.said_of(StanceKind.WILL_CHECK, StanceKind.BADGE_IF_GOOD))


def outlast_the_false_seer(played: Attempt) -> bool:
    """A rival who backs down is beaten too, but a seer who hides has beaten nobody."""
    return played.claims_seer and played.first_exile in played.wolves


def side_with_the_seer(played: Attempt) -> bool:
    first_words = (s for s in played.on_first_day(ev.Spoke) if s.seat == played.me)
    said = [stance for spoke in first_words for stance in spoke.speech.stances]
    backed = {s.seat for s in said if s.kind in FRIENDLY or is_seer(s.role)}
    return played.true_seer in backed and backed.isdisjoint(played.false_seers)


def side_rightly_and_vote(played: Attempt) -> bool:
    return side_with_the_seer(played) and vote_for_a_wolf(played)


def accuse_and_vote_rightly(played: Attempt) -> bool:
    return vote_for_a_wolf(played) and played.votes[0] in played.said_of(*HOSTILE)


def shoot_a_wolf(played: Attempt) -> bool:
    return not played.wolves.isdisjoint(played.targets(ev.Shot))


def guess_a_wolf(played: Attempt) -> bool:
    return any(guess.right for guess in scored_guesses(played.record, played.result))


def pose_as_the_seer(played: Attempt) -> bool:
    return played.claims_seer and len(played.fooled) >= 2


def have_the_seer_exiled(played: Attempt) -> bool:
    return any(exile.seat == played.true_seer for exile in played.all(ev.Exiled))


def go_undercover(played: Attempt) -> bool:
    return side_with_the_seer(played) and win(played)


def block_an_attack(played: Attempt) -> bool:
    known = played.at_the_end
    wards = ((n, use) for n, use in known.secrets if isinstance(use, ev.Protected))
    return any(
        use.seat == played.me and known.victims.get(night) == use.target and _lived(played, night)
        for night, use in wards
    )


def _lived(played: Attempt, night: int) -> bool:
    """A ward who was healed as well dies of it."""
    victim = played.at_the_end.victims[night]
    return all(victim not in dawn.dead for dawn in played.all(ev.Dawn)[night - 1 : night])


def clear_my_name(played: Attempt) -> bool:
    exile = played.first_exile
    return exile in played.wolves and exile in played.said_of(*HOSTILE)


def duel_a_wolf(played: Attempt) -> bool:
    return not played.wolves.isdisjoint(played.targets(ev.Duelled))


def shoot_a_power_role(played: Attempt) -> bool:
    return any(played.roles[seat].has_power for seat in played.targets(ev.Shot))


def fool_someone(played: Attempt) -> bool:
    return bool(played.fooled)


def win_by_my_votes(played: Attempt) -> bool:
    return win(played) and vote_mostly_for_wolves(played)


def frame_and_win(played: Attempt) -> bool:
    exiled = {exile.seat for exile in played.all(ev.Exiled)} - played.wolves
    return win(played) and bool(exiled & played.said_of(*HOSTILE))


def fool_and_win(played: Attempt) -> bool:
    return win(played) and fool_someone(played)


def win_with_the_poison(played: Attempt) -> bool:
    return win(played) and poison_a_wolf(played)


def win_with_the_badge(played: Attempt) -> bool:
    return win(played) and win_the_badge(played)


def find_two_wolves(played: Attempt) -> bool:
    return len(played.wolves.intersection(played.targets(ev.Checked))) >= 2
