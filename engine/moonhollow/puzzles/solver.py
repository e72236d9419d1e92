"""The check on every puzzle: a brute-force solver that shares no reasoning with the prover.

It knows nothing of clues or steps. It reads a position through the view that `advise` builds, tries
every pack against the premises as they are worded, and looks for a deal of the cards to match.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import TypeAlias

from moonhollow.puzzles.premises import Premise
from moonhollow.records.positions import Position, ViewBuilder
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role, WolvesWin
from moonhollow.rules.proofs import deaths_in
from moonhollow.rules.roles.spec import Effect, Group
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.roles import is_seer

Pack: TypeAlias = frozenset[Seat]

_FORBIDDEN_BY = {
    StanceKind.CHECKED_WOLF: Premise.LOYAL_REPORTS,
    StanceKind.VOTE: Premise.LOYAL_CALLS,
}
"""What a wolf may not say of a packmate, under each premise."""


def events_by_entry(position: Position) -> list[tuple[ev.Event, ...]]:
    """The events of the position's view, under the entry that each comes from."""
    builder = ViewBuilder(position.played_board(), position.seat, position.role)
    seen, entries = len(builder.view().events), []
    for index, entry in enumerate(position.events):
        builder.add(index, entry)
        # A view ends with an open floor that no entry stands for.
        events = [each for each in builder.view().events if not isinstance(each, ev.FloorOpened)]
        entries.append(tuple(events[seen:]))
        seen = len(events)
    return entries


class Solver:
    def __init__(
        self,
        position: Position,
        premises: Collection[Premise],
        entries: Collection[int] | None = None,
    ) -> None:
        """If `entries` are given, the others count only for who is alive and who has claimed."""
        self._board, self._premises = position.played_board(), premises
        self._me, self._my_card = position.seat, position.role
        story = events_by_entry(position)
        everything = [event for events in story for event in events]
        cited = story if entries is None else [story[index] for index in sorted(entries)]
        self._events = [event for events in cited for event in events]
        self._said = _stances(self._events)
        self._claims = [(seat, s.role) for seat, s in _stances(everything) if s.role]
        self._living = frozenset(self._board.seats).difference(*map(deaths_in, everything))
        self._dawns = [event.dead for event in self._events if isinstance(event, ev.Dawn)]

    def packs(self) -> list[Pack]:
        """Every set of wolves that some deal allows."""
        every = map(frozenset, combinations(self._board.seats, self._board.wolf_count))
        return [pack for pack in every if self.allows(pack)]

    def allows(self, pack: Pack) -> bool:
        return (
            self._me not in pack
            and all(self._could_happen(event, pack) for event in self._events)
            and all(self._could_be_said(seat, stance, pack) for seat, stance in self._said)
            and self._fits_the_whole(pack)
            and self._can_be_dealt(pack)
        )

    def _could_happen(self, event: ev.Event, pack: Pack) -> bool:
        given = self._premises
        match event:
            case ev.Checked():
                return (event.target in pack) == event.is_wolf
            case ev.VictimShown() if Premise.ANTIDOTE in given:
                return event.victim not in pack
            case ev.Poisoned():
                return self._could_be_poisoned(event.target, pack)
            case ev.Dawn(dead=[only]) if Premise.LONE_DEATH in given:
                return only not in pack
            case ev.Dawn(dead=[_, _]) if Premise.TWO_DEATHS in given:
                return not pack.issuperset(event.dead)
            case ev.SelfDestructed() if Premise.SEEN in given:
                return event.seat in pack
            case ev.Duelled() if Premise.SEEN in given:
                return (event.target in pack) == event.is_wolf
            case ev.BallotCounted():
                votes = [(voter, at) for voter, at in event.votes if voter in pack and at]
                is_disloyal = any(at in pack and at != voter for voter, at in votes)
                is_split = len({at for _, at in votes}) > 1
                return not (
                    (is_disloyal and Premise.LOYAL_VOTES in given)
                    or (is_split and Premise.BLOC in given)
                )
        return True

    def _could_be_poisoned(self, seat: Seat | None, pack: Pack) -> bool:
        pairs = (dead for dead in self._dawns if len(dead) == 2 and seat in dead)
        attacked = {other for dead in pairs for other in dead if other != seat}
        return Premise.TWO_DEATHS not in self._premises or pack.isdisjoint(attacked)

    def _could_be_said(self, speaker: Seat, stance: Stance, pack: Pack) -> bool:
        is_of_a_wolf = stance.seat in pack
        if speaker in pack:
            is_of_a_packmate = is_of_a_wolf and stance.seat != speaker
            return not (is_of_a_packmate and _FORBIDDEN_BY.get(stance.kind) in self._premises)
        match stance.kind:
            case StanceKind.CHECKED_WOLF:
                return is_of_a_wolf
            case StanceKind.CHECKED_GOOD:
                return not is_of_a_wolf
            case StanceKind.SAVED if Premise.ANTIDOTE in self._premises:
                return not is_of_a_wolf
            case StanceKind.POISONED:
                return self._could_be_poisoned(stance.seat, pack)
        return True

    def _fits_the_whole(self, pack: Pack) -> bool:
        posers = {seat for seat, role in self._claims if seat in pack and role.has_power}
        if Premise.ONE_POSER in self._premises and len(posers) > 1:
            return False
        if Premise.GOES_ON not in self._premises:
            return True
        wolves, others = len(self._living & pack), len(self._living - pack)
        return wolves > 0 and (wolves < others or self._board.rules.wolves_win != WolvesWin.PARITY)

    def _can_be_dealt(self, pack: Pack) -> bool:
        """Deals seat by seat, trying each card that is left."""
        options = {seat: self._cards_for(seat, pack) for seat in self._board.seats}

        @cache
        def deal(seat: Seat, deck: tuple[Role, ...], groups_alive: frozenset[Group]) -> bool:
            if not deck:
                return groups_alive >= self._groups_that_must_live()
            return any(
                deal(
                    seat + 1,
                    tuple((Counter(deck) - Counter([card])).elements()),
                    groups_alive | {card.spec.group} if seat in self._living else groups_alive,
                )
                for card in options[seat]
                if card in deck
            )

        return all(options.values()) and deal(1, self._board.roles, frozenset())

    def _cards_for(self, seat: Seat, pack: Pack) -> list[Role]:
        cards = self._board.roles_where(lambda card: card.is_wolf == (seat in pack))
        return [card for card in cards if all(self._tests(seat, card))]

    def _tests(self, seat: Seat, card: Role) -> Iterator[bool]:
        """Whether each thing that is known of the seat lets it hold this card."""
        yield seat != self._me or card is self._my_card
        for speaker, stance in self._said:
            if speaker == seat and stance.kind is StanceKind.CLAIM:
                yield card.is_wolf or card is stance.role
        if Premise.SEER_SPOKE in self._premises and is_seer(card):
            yield (seat, card) in self._claims
        for event in self._events if Premise.SEEN in self._premises else ():
            match event:
                case ev.RoleShown() | ev.Pardoned() | ev.Challenged() if event.seat == seat:
                    yield card is event.role
                case ev.Shot() if event.seat == seat:
                    yield card.can(Effect.SHOOT)

    def _groups_that_must_live(self) -> set[Group]:
        is_slaughter = self._board.rules.wolves_win is WolvesWin.SLAUGHTER
        if not (is_slaughter and Premise.GOES_ON in self._premises):
            return set()
        return {card.spec.group for card in self._board.roles} & {Group.VILLAGERS, Group.POWERS}


def _stances(events: Sequence[ev.Event]) -> list[tuple[Seat, Stance]]:
    speeches = (event for event in events if isinstance(event, ev.Spoke))
    return [(spoke.seat, stance) for spoke in speeches for stance in spoke.speech.stances]
