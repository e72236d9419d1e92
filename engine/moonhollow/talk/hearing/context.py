"""What everyone who hears a speech already knows. The speaker's own secrets are left out."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_REMARK, Stance, StanceKind
from moonhollow.rules.views import View
from moonhollow.talk.addressing import REPLIES
from moonhollow.talk.citations import fact_meant, facts_about
from moonhollow.talk.claims import Claims
from moonhollow.talk.hearing.seats import find_seats
from moonhollow.talk.hearing.tokens import tokenise
from moonhollow.talk.hearing.vocabulary import Kind
from moonhollow.talk.roles import is_seer

_RECENT = 4
_RESULTS = {
    Kind.GOLD: StanceKind.CHECKED_GOOD,
    Kind.BLACK: StanceKind.CHECKED_WOLF,
    Kind.SILVER: StanceKind.SAVED,
}


class Context:
    """`pack` is None by day, and in the night talk is those of the pack who are known."""

    def __init__(
        self,
        speaker: Seat,
        board: Board,
        names: Mapping[Seat, str],
        view: View | None,
        pack: Collection[Seat] | None,
    ) -> None:
        self.speaker, self.board, self.names, self.pack = speaker, board, names, pack
        heard = ev.Public if pack is None else ev.Public | ev.WolfSpoke
        events = [event for event in view.events if isinstance(event, heard)] if view else []
        self._events = events or [ev.MatchBegan(board)]

    @cached_property
    def claims(self) -> Claims:
        return Claims(self._events)

    @cached_property
    def known(self) -> Knowledge:
        return Knowledge.of(self._events)

    @cached_property
    def exchange(self) -> Exchange:
        return Exchange.of(self._events)

    @cached_property
    def recent(self) -> list[ev.Spoke | ev.WolfSpoke]:
        """The last few speeches of this day or night, the latest first."""
        speeches: list[ev.Spoke | ev.WolfSpoke] = []
        for event in reversed(self._events):
            if isinstance(event, ev.NightFell) or len(speeches) == _RECENT:
                break
            if isinstance(event, ev.Spoke | ev.WolfSpoke) and not event.speech.is_empty:
                speeches.append(event)
        return speeches

    @property
    def last_speaker(self) -> Seat | None:
        return next((each.seat for each in self.recent if each.seat != self.speaker), None)

    @property
    def owed_an_answer(self) -> list[Seat]:
        """Those who have asked the speaker something by name, or else the latest accuser."""
        asked = self.exchange.questioned.get(self.speaker)
        return asked or self.exchange.accused.get(self.speaker, [])[-1:]

    @property
    def partner(self) -> Seat | None:
        """Who "you" is when nobody is named: whoever has just spoken, or spoke to the speaker."""
        recent = [each.seat for each in self.recent[:2]]
        owed = [seat for seat in recent if seat in self.owed_an_answer]
        return owed[0] if owed else self.last_speaker

    @property
    def standing_claim(self) -> Role | None:
        return self.claims.standing.get(self.speaker)

    @property
    def owes_a_check(self) -> bool:
        """Whether the speaker stands as a seer, and has more nights behind them than results."""
        if self.pack is not None or not is_seer(self.standing_claim):
            return False
        return len(self.claims.checks[self.speaker]) < self.claims.day

    @property
    def has_only_elected(self) -> bool:
        """Whether the only ballots so far were for the badge."""
        return {ballot.kind for _, ballot in self.claims.ballots} == {AskKind.ELECT}

    def holder(self, role: Role, *, is_doubted: bool) -> Seat | None:
        """Who "our seer" is to the speaker, or "the fake seer"."""
        claims = self.claims
        if role.is_wolf and not is_doubted:
            shown = [seat for seat, card in claims.shown.items() if card.is_wolf]
            return shown[0] if len(shown) == 1 else None
        claimants = list(claims.seers) if role.is_wolf else claims.claimants(role)
        others = [seat for seat in claimants if seat != self.speaker]
        likes = claims.likes.get(self.speaker, {})
        if self.speaker in claimants and not is_doubted:
            return None
        if len(others) > 1:
            believed = [
                s for s in others if s == claims.sided_with.get(self.speaker) or likes.get(s)
            ]
            believed = believed or [seat for seat in others if seat not in likes]
            others = [seat for seat in others if (seat in believed) != is_doubted]
        return others[0] if len(others) == 1 else None

    def titled(self, title: Kind) -> Seat | None:
        """The sheriff, the last speaker, or the one living seat with such a result (查杀)."""
        if title not in _RESULTS:
            return self.known.sheriff if title is Kind.SHERIFF else self.last_speaker
        seats = {said.stance.seat for said in self.claims.of_kind(_RESULTS[title])}
        seats -= {self.speaker, *self.claims.dead}
        return seats.pop() if len(seats) == 1 else None

    def last_said_by(self, seat: Seat) -> tuple[Stance, ...]:
        return next((each.speech.stances for each in self.recent if each.seat == seat), ())

    def bears_out(self, cited: Stance) -> bool:
        return bool(cited.seat and fact_meant(cited, facts_about(self.claims, cited.seat)))

    @cached_property
    def spoken_of(self) -> list[list[Seat]]:
        """Whom each of the `recent` speeches was about, the seat that it called for first."""
        return [list(self._seats_in(spoke)) for spoke in self.recent]

    def _seats_in(self, spoke: ev.Spoke | ev.WolfSpoke) -> Iterator[Seat]:
        calls = (StanceKind.VOTE, StanceKind.ATTACK, StanceKind.CHECKED_WOLF)
        stances = sorted(spoke.speech.stances, key=lambda stance: stance.kind not in calls)
        seats = [s for e in stances if e.kind not in REPLIES for s in (e.seat, e.other, *e.seats)]
        named = find_seats(tokenise(spoke.speech.text[-MAX_REMARK:], self.names), self.board)
        seats += [token.seat for token in named]
        yield from (seat for seat in seats if seat and seat != spoke.seat)
