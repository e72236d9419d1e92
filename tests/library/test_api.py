import asyncio
from pathlib import Path

import numpy as np
import pytest

from moonhollow import BOARDS, Answer, Game, InputError, Role, Setup, advise, events, load, play


class Passive:
    def __init__(self, seating):
        self.seat = seating.seat

    def decide(self, turn):
        assert turn.view.seat == turn.ask.seat == self.seat
        return Answer(turn.ask.harmless, "passive")


def test_a_seat_overrides_its_side_and_nothing_is_written(home):
    villager = Setup(BOARDS["party6"], 1).roles.index(Role.VILLAGER) + 1
    match = play(" Party6", seed=1, wolves=Passive, seats={villager: Passive})
    decided = [event for event in match.events if isinstance(event, events.Decided)]
    wolves = {seat for seat, role in match.roles.items() if role is Role.WEREWOLF}
    assert {event.seat for event in decided if event.motive == "passive"} == {villager, *wolves}
    assert match.fallbacks == 0
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_a_player_that_raises_loses_only_its_moves():
    class Broken(Passive):
        def decide(self, turn):
            raise ZeroDivisionError

    match = play("party6", seed=1, wolves=Broken)
    assert (match.winner, match.fallbacks > 0) == ("village", True)


def test_a_saved_match_loads_the_same_and_an_unfinished_one_is_refused():
    match, path = play("party6", seed=np.int64(2), language="ZH"), Path("match.jsonl")
    match.save("match.jsonl")
    again = load(path)
    assert (again.seed, again.events, again.names) == (2, match.events, match.names)
    assert again.transcript(3) == match.transcript(3) != match.transcript()
    assert again.view(3) == match.view(3)
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:20]))
    with pytest.raises(InputError, match="unfinished"):
        load(path)


def test_models_play_inside_a_running_loop_as_in_a_notebook():
    async def cell():
        return play("party6", seed=1, wolves="mock")

    assert asyncio.run(cell()).events == play("party6", seed=1, wolves="mock").events


def test_only_a_wolf_is_told_how_the_table_sees_things():
    game = Game(Setup(BOARDS["party6"], 1))
    for seat, role in enumerate(game.setup.roles, 1):
        advice = advise(game.view(seat), among="people")
        assert advice.wolf[seat] == pytest.approx(float(role is Role.WEREWOLF))
        assert sum(advice.wolf.values()) == pytest.approx(2)
        assert (advice.table is None) == (role is not Role.WEREWOLF)


GAME = Game(Setup(BOARDS["party6"], 1))
ASK = GAME.pending[0]


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (lambda: play("classic11"), "classic12"),
        (lambda: play(language="fr"), "en, zh"),
        (lambda: play(seats={10: "bot"}), "1 to 9"),
        (lambda: play(village="oracle"), "no player called oracle"),
        (lambda: play(village=object()), "Give the class"),
        (lambda: play(village=str), "builtins:str"),
        (lambda: play(village="llm@nobody"), "nobody"),
        (lambda: play("party6").view(7), "1 to 6"),
        (lambda: play("party6").transcript("wolves"), "wolves"),
        (lambda: advise(GAME.view(1), among="cats"), "bots, people"),
        (lambda: advise(GAME.view(ASK.seat % 6 + 1), ASK), "the view is"),
    ],
)
def test_a_mistake_is_named(mistake, told):
    with pytest.raises(InputError, match=told):
        mistake()
