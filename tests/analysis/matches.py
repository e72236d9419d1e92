"""Matches to analyse."""

from dataclasses import replace
from functools import cache

from moonhollow.analysis.decisions import prefix
from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.players.spec import PERSON
from moonhollow.records.entries import Header, Occupant, Shown
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.text.catalogue import Language
from tests.rules.script import Script
from tests.rules.wild import play_wildly, replay

SMALL_TABLE = "werewolf werewolf seer witch hunter villager villager"
WOLF, OTHER_WOLF, SEER, WITCH, HUNTER, VILLAGER, OTHER_VILLAGER = range(1, 8)


class _Recording:
    """A game whose answers go through a recorder."""

    def __init__(self, setup):
        occupants = tuple(Occupant(f"Player {seat}", "bot") for seat in setup.board.seats)
        self.recorder = Recorder(Header(setup, Language.EN, occupants))
        self.submit, self.interrupt = self.recorder.submit, self.recorder.interrupt

    def __getattr__(self, name):
        return getattr(self.recorder.game, name)


class Story(Script):
    """A scripted match for seven, with no sheriff unless one is asked for."""

    def __init__(self, sheriff=False, roles=SMALL_TABLE, **switches):
        super().__init__(roles, sheriff=sheriff, **switches)
        self.game = _Recording(self.game.setup)

    @property
    def record(self):
        return self.game.recorder.record

    def say(self, seat, *stances):
        """At the seat's next turn to speak."""
        self.answer(AskKind.SPEAK, {seat: Speech("Listen.", stances)})


def wild_match(seed):
    game, turns = play_wildly(seed)
    again = _Recording(game.setup)
    list(replay(again, turns))
    return again.recorder.record


def with_person(record, seat):
    occupants = list(record.header.occupants)
    occupants[seat - 1] = replace(occupants[seat - 1], player=PERSON)
    return replace(record, header=replace(record.header, occupants=tuple(occupants)))


@cache
def my_match():
    """A bot has played the person's part, which is the seer's."""
    record = play_match(MatchPlan(seed=3, watch="god").header())
    return with_person(record, record.header.setup.roles.index(Role.SEER) + 1)


def left_at(record, moment):
    """Unfinished, with all that has happened shown."""
    record = prefix(record, moment)
    return replace(
        record, entries=(*record.entries, Shown(len(record.events), record.header.user_seat))
    )


def under_other_rules(record):
    """As stored when the seed dealt otherwise, and a rule since dropped showed an exile's card."""
    roles, entries = record.header.setup.roles, []
    for entry in record.entries:
        entries.append(entry)
        if isinstance(entry, ev.Exiled):
            entries.append(ev.RoleShown(entry.seat, roles[entry.seat - 1]))
    setup = replace(record.header.setup, deal=roles[::-1])
    return replace(record, header=replace(record.header, setup=setup), entries=tuple(entries))


def last_vote(target, *, wolf_calls=True):
    """Three are left, and the seer knows the wolf. The other two vote against each other."""
    story = Story()
    story.night(attack=WITCH, check=WOLF)
    story.exile(OTHER_WOLF)
    story.night(attack=HUNTER, check=VILLAGER)
    story.exile(OTHER_VILLAGER)
    story.night()
    calls = {WOLF: VILLAGER, VILLAGER: WOLF}
    story.until(AskKind.SPEAK)
    while story.kind is AskKind.SPEAK:
        seat = story.game.pending[0].seat
        is_calling = seat == VILLAGER or (seat == WOLF and wolf_calls)
        stances = (Stance(StanceKind.VOTE, calls[seat]),) if is_calling else ()
        story.step({seat: Speech("Listen.", stances)})
    story.answer(AskKind.VOTE, calls | {SEER: target})
    return story.record


def duel_of_seers():
    """The wolf claims first, the seer answers, and the wolves go out on days 1 and 2."""
    story, seer = Story(), Stance(StanceKind.CLAIM, role=Role.SEER)
    story.night(attack=OTHER_VILLAGER, check=WOLF)
    said = {
        WOLF: (seer, Stance(StanceKind.CHECKED_WOLF, HUNTER)),
        SEER: (seer, Stance(StanceKind.CHECKED_WOLF, WOLF)),
        VILLAGER: (Stance(StanceKind.READ, SEER, Role.SEER), Stance(StanceKind.SUSPECT, WOLF)),
        WITCH: (Stance(StanceKind.TRUST, WOLF), Stance(StanceKind.TRUST, SEER)),
    }
    story.until(AskKind.SPEAK)
    while story.kind is AskKind.SPEAK:
        seat = story.game.pending[0].seat
        story.step({seat: Speech("Listen.", said.get(seat, ()))})
    story.exile(WOLF)
    story.night(attack=SEER, check=HUNTER)
    story.exile(OTHER_WOLF)
    return story.record


def shuffled_a_little(record, rng):
    """With a few entries dropped, doubled or moved."""
    entries = list(record.entries)
    for _ in range(rng.randrange(6) if len(entries) > 6 else 0):
        entry = rng.choice([entries.pop, entries.__getitem__])(rng.randrange(1, len(entries)))
        if rng.random() < 0.7:
            entries.insert(rng.randrange(1, len(entries)), entry)
    return replace(record, entries=tuple(entries))
