"""Change what a seat cannot know, and neither its view nor its asks change."""

from dataclasses import replace
from itertools import count

import pytest

from moonhollow.records.entries import Answered
from moonhollow.records.recorder import Recorder
from moonhollow.rules import day
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.game import Game
from moonhollow.rules.lots import Lots, derive
from moonhollow.rules.roles.spec import Cause
from moonhollow.rules.table import Table
from tests.rules.twins import Change, twins

PAIRS = 15


def experience(record, seat):
    """Each ask put to the seat, with its view at that moment, and its view at the end."""
    game, seen = Game(record.header.setup), []
    for entry in record.entries:
        if isinstance(entry, Answered):
            ask = next(ask for ask in game.pending if ask.seat == entry.seat)
            if ask.seat == seat:
                seen.append((ask, game.view(seat), game.interrupts(seat)))
            game.submit(ask, Answer(entry.move, entry.motive))
    return seen, [ask for ask in game.pending if ask.seat == seat], game.view(seat)


def leaks(pair):
    return experience(pair.first, pair.seat) != experience(pair.second, pair.seat)


@pytest.fixture(scope="module", params=list(Change))
def pairs(request):
    return twins(request.param, PAIRS)


def test_a_seat_cannot_tell_twins_apart(pairs):
    for pair in pairs:
        assert experience(pair.first, pair.seat) == experience(pair.second, pair.seat)


def test_twins_are_different_matches_in_which_the_seat_takes_part(pairs):
    assert all(pair.first.events != pair.second.events for pair in pairs)
    assert sum(len(experience(pair.first, pair.seat)[0]) for pair in pairs) > 2 * PAIRS


def test_twins_restore_like_any_match(pairs):
    for record in (pairs[0].first, pairs[0].second):
        assert Recorder.restore(record).record == record


def tell_everyone(event_type, when=lambda event: True):
    def plant(monkeypatch):
        def emit(table, event):
            if isinstance(event, event_type) and when(event):
                event = replace(event, audience=tuple(table.board.seats))
            table.log.append(event)

        monkeypatch.setattr(Table, "emit", emit)

    return plant


def name_the_poisoned_first(monkeypatch):
    announce = day.announce_deaths

    def poisoned_first(table):
        deaths = (table.unannounced or {}).items()
        table.unannounced = dict(sorted(deaths, key=lambda death: death[1] is not Cause.POISON))
        return announce(table)

    monkeypatch.setattr(day, "announce_deaths", poisoned_first)


def draw_lots_from_one_stream(monkeypatch):
    def pick(lots, name, items):
        draws = vars(lots).setdefault("draws", count())
        return items[derive(next(draws), "") % len(items)] if len(items) > 1 else items[0]

    monkeypatch.setattr(Lots, "pick", pick)


def keep_the_nights_victims_off_the_ballot(monkeypatch):
    ask = Table.ask

    def leaky_ask(table, seat, kind, options, barred=None):
        victims = table.unannounced or ()
        return ask(table, seat, kind, [o for o in options if o not in victims], barred)

    monkeypatch.setattr(Table, "ask", leaky_ask)


def number_asks_across_the_table(monkeypatch):
    ask = Table.ask
    monkeypatch.setattr(
        Table, "ask", lambda table, *args: replace(ask(table, *args), number=len(table.log))
    )


@pytest.mark.parametrize(
    ("change", "plant"),
    [
        (Change.ROLES, tell_everyone(ev.PackMet)),
        (Change.NIGHT_CHOICES, tell_everyone(ev.Protected)),
        (Change.WOLF_TALK, tell_everyone(ev.WolfSpoke)),
        (Change.MOTIVES, tell_everyone(ev.Decided, lambda event: event.kind is AskKind.SPEAK)),
        (Change.LOT, draw_lots_from_one_stream),
        (Change.CAUSE, name_the_poisoned_first),
        (Change.HELD_FIRE, tell_everyone(ev.Decided, lambda event: event.kind is AskKind.SHOOT)),
        (Change.HELD_FIRE, number_asks_across_the_table),
        (Change.VICTIM, keep_the_nights_victims_off_the_ballot),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, change, plant):
    def is_leaking():
        return any(map(leaks, twins(change, 6, board=BOARDS["classic12"])))

    assert not is_leaking()
    plant(monkeypatch)
    assert is_leaking()
