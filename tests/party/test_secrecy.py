"""What a browser is sent, and when, is the same in two matches that differ only in secrets."""

import asyncio
import json
from contextlib import closing
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from moonhollow.match import lockstep
from moonhollow.match.dying_acts import DyingActs
from moonhollow.party.messages import Hello
from moonhollow.party.party import Party
from moonhollow.party.saved import Options
from moonhollow.party.visitor import Visitor
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.night import SECRET_KINDS
from moonhollow.rules.views import seen_from
from moonhollow.text.catalogue import Language
from tests.match.clients import in_simulated_time
from tests.rules.wild import wild_board

NAMES = "Ada Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Max Ned Oz Pia".split()  # noqa: SIM905
VIEWER = 1


def move_for(ask, day):
    """It depends on no card. The highest seats go first: by night, and then by vote."""
    if ask.kind in (AskKind.ATTACK, AskKind.VOTE):
        return Answer(
            max(ask.targets, default=None) if day != 2 or ask.kind is AskKind.VOTE else None
        )
    if ask.kind in (AskKind.CHECK, AskKind.INSPECT) and ask.targets:
        return Answer(ask.targets[-1])
    return Answer(ask.harmless)


def evening(folder, deal_as, monkeypatch, board, roles, people, thinking):
    """For a watcher and for seat 1: each message with its time, and how much of the log it told.

    `thinking` seeds how long the others take over secrets, and the bots over anything.
    """
    rng, sent = Random(thinking), {None: [], VIEWER: []}
    deal_as(roles)

    async def think(work, _):
        await asyncio.sleep(rng.uniform(0, 0.1))
        return work()

    async def play():
        loop = asyncio.get_running_loop()
        with closing(
            Party(folder, Options(board=board, open_floor=board.rules.open_floor))
        ) as party:
            for seat, name in enumerate(NAMES[:people], 1):
                party.join(f"{seat:032}", name, "friend-1", is_remembered=False)
                party.members[-1].id = str(seat)
                party.note_connection(f"{seat:032}", is_open=True)
            party.start()
            match, due = party.match, set()
            game = match.journal.recorder.game

            def day():
                return sum(isinstance(event, ev.NightFell) for event in game.events)

            def answer(viewer, ask):
                if viewer.feed.awaits(ask):
                    viewer.feed.answer(ask, move_for(ask, day()))

            def answer_in_time():
                for viewer in match.viewers.values():
                    if (ask := viewer.ask) and ask not in due:
                        due.add(ask)
                        is_hidden = ask.kind in SECRET_KINDS and ask.seat != VIEWER
                        loop.call_later(rng.uniform(0, 3) if is_hidden else 1, answer, viewer, ask)

            def browser(seat):
                async def send(message):
                    viewer = match.viewers[str(seat)] if seat else match.onlookers
                    told = seen_from(seat or "public", game.events[: viewer.feed.shown])
                    sent[seat].append((told, round(loop.time(), 4), json.dumps(message)))

                invitation, key = party.saved.invitation, f"{seat or 99:032}"
                hello = Hello(type="hello", invitation=invitation, key=key, language=Language.EN)
                return asyncio.create_task(Visitor(party, hello, send).keep_up_to_date())

            bot = SimpleNamespace(decide=lambda turn: move_for(turn.ask, day()))
            match.session._players = dict.fromkeys(board.seats, bot)
            party.listeners.add(answer_in_time)
            tasks = [browser(seat) for seat in sent]
            await party._playing
            assert match.is_over
            for task in tasks:
                task.cancel()

    monkeypatch.setattr(lockstep, "in_background", think)
    in_simulated_time(play)
    return sent


def alike_until_told_apart(first, second):
    """The messages of each from before their events first differ. Both are lists in time order."""
    ours, theirs = first[-1][0], second[-1][0]
    same = next((i for i, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), 10**6)
    ended = next((i for i, e in enumerate(ours) if isinstance(e, ev.MatchEnded)), 10**6)
    cut = min(
        at for each in (first, second) for told, at, _ in each if len(told) > min(same, ended)
    )
    return [[(at, text) for _, at, text in each if at < cut - 0.3] for each in (first, second)]


def twins(tmp_path, deal_as, monkeypatch, board, deals, people):
    evenings = [
        evening(tmp_path / str(n), deal_as, monkeypatch, board, roles, people, n)
        for n, roles in enumerate(deals)
    ]
    return {
        seat: alike_until_told_apart(*(each[seat] for each in evenings)) for seat in evenings[0]
    }


@pytest.mark.parametrize("seed", range(24))
def test_on_any_deck_no_message_tells_who_holds_a_card(tmp_path, deal_as, monkeypatch, seed):
    rng = Random(seed)
    board = wild_board(rng)
    board = board.with_rules(replace(board.rules, reveal_roles=False))
    first, *others = rng.sample(board.roles, len(board.roles))
    deals = [(first, *others), (first, *rng.sample(others, len(others)))]
    people = rng.choice([len(board.roles), rng.randint(1, len(board.roles))])
    told = twins(tmp_path, deal_as, monkeypatch, board, deals, people)
    assert told[None][0]
    for ours, theirs in told.values():
        assert ours == theirs


def hunter_or_villager(tmp_path, deal_as, monkeypatch, people):
    """Seat 9 is the first night's victim, and seat 8 the first exile."""
    wolves, rest = [Role.WEREWOLF] * 3, [Role.SEER, Role.WITCH]
    start = [Role.VILLAGER, *wolves, *rest]
    ends = [Role.VILLAGER, Role.VILLAGER, Role.HUNTER], [Role.HUNTER, Role.VILLAGER, Role.VILLAGER]
    deals = [start + end for end in ends]
    return twins(tmp_path, deal_as, monkeypatch, BOARDS["classic9"], deals, people)


@pytest.mark.parametrize("people", [9, 3])
def test_a_hunter_who_holds_fire_does_not_show(tmp_path, deal_as, monkeypatch, people):
    for ours, theirs in hunter_or_villager(tmp_path, deal_as, monkeypatch, people).values():
        assert any("is exiled" in text for _, text in ours)
        assert ours == theirs


@pytest.mark.parametrize(
    ("owner", "name", "leak"),
    [
        (DyingActs, "must_come_before", lambda *_: False),
        (
            lockstep.Lockstep,
            "_sit_out",
            lambda session, _: asyncio.sleep(0, vars(session).update(_slot=None)),
        ),
        (lockstep, "_BEAT", 0.001),
    ],
)
def test_each_padding_is_needed(tmp_path, deal_as, monkeypatch, owner, name, leak):
    monkeypatch.setattr(owner, name, leak)
    ours, theirs = hunter_or_villager(tmp_path, deal_as, monkeypatch, 3 if name == "_BEAT" else 9)[
        None
    ]
    assert ours != theirs
