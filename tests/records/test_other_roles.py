"""Table records and positions with the wolf king, and with roles that are made up."""

import json

import pytest

from moonhollow.records.positions import parse_position
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.text.errors import InputError
from tests.records.made_up_roles import make_the_doctor
from tests.records.test_playthrough import (
    ballot,
    dawn,
    night,
    of_type,
    play,
    record,
    refusal,
    shot,
    speech,
)

KINGS = ["wolf_king", "werewolf", "villager", "seer", "witch", "hunter", *["villager"] * 3]


def kings_game(*events):
    return record(list(events)) | {"board": KINGS, "roles": dict(enumerate(KINGS, 1))}


def view(role, *events, board="wolfking12", **fields):
    position = {"board": board, "seat": 1, "role": role, "events": events, **fields}
    return parse_position(1, json.dumps(position)).view().events


def test_a_wolf_king_who_is_shot_shoots_back_and_neither_shot_names_a_role():
    reads = speech(1, 4) | {"reads": {2: ["wolf_king", "werewolf"], 3: ["wolf_king", "seer"]}}
    events = [night(1, kill=6), dawn(1, 6), shot(1, 6, 1), shot(1, 1, 7), reads]
    match = play(kings_game(*events, ballot(1, {4: 2}, 2, out=(1, 6, 7))))
    assert of_type(match, ev.Shot) == [ev.Shot(6, 1), ev.Shot(1, 7)]
    assert of_type(match, ev.Spoke)[0].speech.stances == (Stance(StanceKind.SUSPECT, 2),)
    assert Recorder.restore(match).record == match


def test_a_poisoned_wolf_king_does_not_shoot():
    error = refusal(kings_game(night(1, poison=1), dawn(1, 1), shot(1, 1, 4)))
    assert error.values["cause"].key == "import.no_shot"


@pytest.mark.parametrize(
    ("kind", "picked", "dead", "told"),
    [
        ("killer", 8, [7, 8], []),
        ("checker", 2, [7], [ev.Checked((5,), 5, 2, True)]),
        ("protector of two", [7, 4], [], [ev.Protected((5,), 5, 4), ev.Protected((5,), 5, 7)]),
    ],
)
def test_any_night_power_is_recorded_by_its_holder(kind, picked, dead, told, monkeypatch):
    make_the_doctor(monkeypatch, kind)
    first = [night(1, kill=7, check=9, powers={5: picked}), dawn(1, *dead)]
    rest = [ballot(1, {4: 1}, 1, dead), night(2), dawn(2), ballot(2, {4: 2}, 2, [1, *dead])]
    used = of_type(play(record(first + rest, "village9")), ev.PowerUsed)
    assert used == [*told, ev.Checked((4,), 4, 9, False)]


@pytest.mark.parametrize(
    ("role", "pack_roles", "king"),
    [("wolf_king", {}, 1), ("werewolf", {3: "wolf king"}, 3), ("werewolf", {}, None)],
)
def test_a_position_knows_the_wolf_king_if_it_says_who_that_is(role, pack_roles, king):
    known = Knowledge.of(view(role, night(1, kill=7), pack=[2, 3, 4], pack_roles=pack_roles))
    assert (known.wolves, known.victims) == ({1, 2, 3, 4}, {1: 7})
    assert next((s for s, held in known.roles.items() if held is Role.WOLF_KING), None) == king


@pytest.mark.parametrize("pack_roles", [{5: "wolf_king"}, {2: "seer"}, {1: "wolf_king"}])
def test_cards_that_the_pack_cannot_hold_are_refused(pack_roles):
    with pytest.raises(InputError, match="field pack_roles"):
        view("werewolf", pack=[2, 3, 4], pack_roles=pack_roles)


def test_a_positions_shot_names_a_role_only_if_no_other_can_shoot():
    for board, role in (("wolfking12", None), ("classic12", Role.HUNTER)):
        assert ev.Shot(2, 3, role) in view("villager", dawn(1, 2), shot(1, 2, 3), board=board)
    with pytest.raises(InputError, match="can shoot"):
        view("villager", dawn(1, 2), shot(1, 2, 3), board="guard9")


def test_a_position_gives_a_result_for_each_seat_checked(monkeypatch):
    make_the_doctor(monkeypatch, "checker of two")
    seen = view("doctor", night(1, powers={1: [5, 3]}, is_wolf=[True, False]), board="village9")
    assert seen[-2:] == (ev.Checked((1,), 1, 3, True), ev.Checked((1,), 1, 5, False))
    for wrong in ({"powers": {1: [3]}}, {"powers": {1: [3, 5]}}, {"powers": {2: [3, 5]}}):
        with pytest.raises(InputError, match=r"field events\.0\.(powers|is_wolf)"):
            view("doctor", night(1, is_wolf=True, **wrong), board="village9")
