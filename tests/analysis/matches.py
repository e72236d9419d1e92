"""Matches to study."""

from dataclasses import replace
from functools import cache

from moonhollow.analysis.decisions import prefix
from moonhollow.match.plan import Plan
from moonhollow.match.runner import play_match
from moonhollow.players.spec import PERSON
from moonhollow.records.entries import Header, Occupant, Shown
from moonhollow.records.recorder import Recorder
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.speech import Speech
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
        self.submit, self.self_destruct = self.recorder.submit, self.recorder.self_destruct

    def __getattr__(self, name):
        return getattr(self.recorder.game, name)


class Story(Script):
    """A scripted match for seven, with no sheriff unless one is asked for."""

    def __init__(self, sheriff=False, **switches):
        super().__init__(SMALL_TABLE, sheriff=sheriff, **switches)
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
    record = play_match(Plan(seed=3, watch="god").header())
    return with_person(record, record.header.setup.roles.index(Role.SEER) + 1)


def left_at(record, moment):
    """Unfinished, with all that has happened shown."""
    record = prefix(record, moment)
    return replace(record, entries=(*record.entries, Shown(len(record.events))))
