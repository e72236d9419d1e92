"""The games that puzzles are cut from, played through the real rules by players who draw lots.

Nothing here may use `random`, floats or the bots, or the daily puzzle would differ from one machine
or version to the next.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from moonhollow.puzzles.excerpt import report_of
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer, Move
from moonhollow.rules.asks import Act, Ask, AskKind, Choice
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.lots import Lots, derive
from moonhollow.rules.roles.spec import Effect, Group
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.talk.roles import is_seer

T = TypeVar("T")

LAST_DAY = 3


def before_each_ballot(setup: Setup, *, as_a_bloc: bool) -> Iterator[tuple[ev.Event, ...]]:
    """The log, each time that a day's talk is over. The wolves may vote `as_a_bloc`."""
    game, actors, read = Game(setup), _Actors(setup, as_a_bloc), 0
    last_told = 0
    while game.pending and last_told < LAST_DAY:
        for event in game.events[read:]:
            actors.learn(event)
        read = len(game.events)
        if game.pending[0].kind is AskKind.VOTE and actors.day > last_told:
            last_told = actors.day
            yield tuple(game.events)
        for ask in game.pending:
            game.submit(ask, Answer(actors.move(ask)))


class _Actors:
    """The good tell the truth or keep quiet. The wolves pose, and never turn on each other."""

    def __init__(self, setup: Setup, as_a_bloc: bool) -> None:
        self._seed, self._lots, self._board = setup.seed, Lots(setup.seed), setup.board
        self._roles = dict(enumerate(setup.roles, 1))
        self._pack = [seat for seat, role in self._roles.items() if role.is_wolf]
        self._as_a_bloc = as_a_bloc
        self._state = Knowledge(setup.board)
        self._stories = self._choose_stories()
        self._reports: dict[Seat, list[Stance]] = {seat: [] for seat in self._roles}
        """What each has to tell, true or not."""
        self._has_claimed: list[Seat] = []

    @property
    def day(self) -> int:
        return self._state.day

    def learn(self, event: ev.Event) -> None:
        if isinstance(event, ev.Dawn):
            self._invent_reports(event.dead)
        elif isinstance(event, ev.PowerUsed) and (report := report_of(event)):
            self._reports[event.seat].append(report)
        self._state.learn(event)

    def move(self, ask: Ask) -> Move:
        lot = f"{ask.seat}/{ask.number}"
        if ask.kind is AskKind.WOLF_TALK:
            return None
        if ask.takes_speech:
            return self._act_out_of_turn(ask, lot) or self._speech(ask, lot)
        if ask.kind is AskKind.VOTE:
            return self._vote(ask, lot)
        if ask.kind is AskKind.POTION:
            return self._potion(ask, lot)
        lot = f"attack/{self.day}" if ask.kind is AskKind.ATTACK else lot
        return self._pick(lot, self._fair_game(ask)) or ask.harmless

    def _choose_stories(self) -> dict[Seat, Role]:
        """The role that each will claim, if it claims one."""
        powers = self._board.roles_where(lambda role: role.has_power and not is_seer(role))
        [villager] = self._board.roles_where(lambda role: role.spec.group is Group.VILLAGERS)
        [seer] = self._board.roles_where(is_seer)
        first, second, *rest = self._lots.shuffle("posers", self._pack)
        other_power = self._lots.pick("second pose", powers)
        return self._roles | {
            first: seer if self._happens("pose", 85) else other_power,
            second: other_power if self._happens("pose too", 40) else villager,
            **dict.fromkeys(rest, villager),
        }

    def _invent_reports(self, dead: Sequence[Seat]) -> None:
        """A poser tells only what the real holder could have done in that night."""
        for wolf in self._pack:
            story, told, lot = self._stories[wolf], self._reports[wolf], f"tale/{wolf}/{self.day}"
            named = {wolf, *(report.seat for report in told)}
            target = self._pick(lot, [seat for seat in self._state.alive if seat not in named])
            kinds = {report.kind for report in told}
            if is_seer(story) and target:
                odds = 100 if is_seer(self._roles[target]) else 40  # None would clear a rival.
                accuses = target not in self._pack and self._happens(f"{lot}/wolf", odds)
                kind = StanceKind.CHECKED_WOLF if accuses else StanceKind.CHECKED_GOOD
                told.append(Stance(kind, target))
            elif story.can(Effect.HEAL) and target and not dead and StanceKind.SAVED not in kinds:
                told.append(Stance(StanceKind.SAVED, target))
            elif story.can(Effect.POISON) and len(dead) == 2 and wolf not in dead:
                told.append(Stance(StanceKind.POISONED, self._lots.pick(lot, dead)))

    def _act_out_of_turn(self, ask: Ask, lot: str) -> Act | None:
        odds = {Act.DUEL: 35, Act.SELF_DESTRUCT: 2}
        acts = (act for act in odds if act in ask.options)
        return next((act for act in acts if self._happens(f"{lot}/{act}", odds[act])), None)

    def _speech(self, ask: Ask, lot: str) -> Speech | None:
        seat, story = ask.seat, self._stories[ask.seat]
        is_rivalled = story.has_power and story in map(self._stories.get, self._has_claimed)
        is_pressed = ask.kind is not AskKind.SPEAK or is_rivalled or seat in self._has_claimed
        odds = 90 if is_seer(story) else (25 if story.has_power else 15) * self.day
        if not (is_pressed or self._happens(lot, odds)):
            return None
        self._has_claimed.append(seat)
        return Speech("", (Stance(StanceKind.CLAIM, role=story), *self._reports[seat]))

    def _potion(self, ask: Ask, lot: str) -> Choice:
        if Act.HEAL in ask.options and self._happens(f"{lot}/heal", 60):
            return Act.HEAL
        suspects = [
            seat for seat in self._fair_game(ask) if seat != self._state.victims.get(self.day)
        ]
        return self._pick(lot, suspects) if self.day > 1 and self._happens(lot, 45) else None

    def _vote(self, ask: Ask, lot: str) -> Seat | None:
        """Ballots gather on a few seats, as at a real table: first on those in a dispute."""
        disputed = {
            seat
            for speaker in self._has_claimed
            for report in self._reports[speaker]
            if report.kind is StanceKind.CHECKED_WOLF
            for seat in (speaker, report.seat)
        }
        voters = self._lots.shuffle(f"dock/{self.day}", self._state.tied or self._state.voters)
        dock = sorted(voters, key=lambda seat: seat not in disputed)[:3]
        if self._as_a_bloc and ask.seat in self._pack:
            lot = f"bloc/{len(self._state.ballots)}"
        fair_game = self._fair_game(ask)
        return self._pick(lot, [seat for seat in dock if seat in fair_game] or fair_game)

    def _fair_game(self, ask: Ask) -> list[Seat]:
        """Its targets, less those whom it knows to be on its own side, or has checked."""
        if ask.seat in self._pack:
            return [seat for seat in ask.targets if seat not in self._pack]
        known = {report.seat: report.kind for report in self._reports[ask.seat]}
        found = [seat for seat in ask.targets if known.get(seat) is StanceKind.CHECKED_WOLF]
        unknown = [seat for seat in ask.targets if seat != ask.seat and seat not in known]
        return found if found and ask.kind is AskKind.VOTE else unknown

    def _pick(self, lot: str, items: Sequence[T]) -> T | None:
        return self._lots.pick(f"pick/{lot}", items) if items else None

    def _happens(self, lot: str, percent: int) -> bool:
        return derive(self._seed, f"chance/{lot}") % 100 < percent
