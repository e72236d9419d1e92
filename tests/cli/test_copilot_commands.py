import json
import re
from pathlib import Path

import pytest

from moonhollow.belief import fitting
from moonhollow.belief.tells import Tells
from moonhollow.rules.boards import BOARDS
from tests.belief.tables import TWO_SEERS, line


@pytest.fixture(autouse=True)
def short_fits(monkeypatch):
    monkeypatch.setattr(fitting, "STEPS", 30)


@pytest.fixture
def advise(moonhollow, tmp_path):
    def command(text, *flags):
        (tmp_path / "positions.jsonl").write_bytes(text.encode())
        return moonhollow("advise", tmp_path / "positions.jsonl", *flags)

    return command


def test_advise_prints_a_line_a_position_however_it_was_saved(advise):
    clean = line(*TWO_SEERS)
    untidy = clean.replace('"seat": 2', '"seat": "２"')
    for name in ("speech", "classic9", "villager", "seer", "checked_wolf"):
        untidy = untidy.replace(f'"{name}"', f'"{name.upper()}"')
    first, second = advise(f"\ufeff{clean}\r\n\r\n{untidy}", "--json").json_lines
    assert first == second
    assert first["id"] == "p"
    assert first["claims"] == {"2": "seer", "3": "seer", "4": "villager", "5": "witch"}
    assert str(first["vote"]) == max(first["wolf"], key=first["wolf"].get)
    assert first["reasons"].keys() == first["wolf"].keys()


@pytest.mark.parametrize("name", BOARDS)
def test_before_anything_has_happened_every_role_knows_only_its_card(advise, name):
    roles = BOARDS[name].roles
    pack = list(range(1, sum(role.spec.in_pack for role in roles) + 1))
    good = [line(board=name, role=role) for role in sorted(set(roles)) if not role.is_wolf]
    text = "\n".join([line(board=name, role="werewolf", pack=pack), *good])
    wolf, *others = advise(text, "--json").json_lines
    assert [int(seat) for seat, chance in wolf["wolf"].items() if chance == 1] == pack
    assert wolf["vote"] not in pack
    alike = [0, *[BOARDS[name].wolf_count / (len(roles) - 1)] * (len(roles) - 1)]
    assert [[*read["wolf"].values()] for read in others] == [pytest.approx(alike)] * len(good)


def test_advise_speaks_chinese(advise):
    assert "2和3号都自称预言家" in advise(line(*TWO_SEERS), "--lang", "zh").out


def test_advise_refuses_a_bad_file_whole(advise):
    outcome = advise(f"{line()}\n{line(seat=0)}", "--json")
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith("Line 2, field seat:")


def test_the_position_in_the_manual_is_understood(advise):
    manual = (Path(__file__).parents[2] / "docs" / "copilot.md").read_text("utf-8")
    example = json.loads(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1])
    read = advise(json.dumps(example), "--json").json
    assert (read["claims"], read["vote"]) == ({"2": "seer", "3": "villager"}, 2)


def test_weights_fitted_to_self_play_can_be_scored(moonhollow, tmp_path):
    out, matches = tmp_path / "tells.json", ("--games", 4, "--players", 6)
    assert moonhollow("fit", *matches, "--out", out).status == 0
    assert Tells.from_json(out.read_text()) != Tells.of({})
    scored = moonhollow("calibrate", *matches, "--weights", out, "--json").json
    assert (scored["games"], scored["method"]) == (4, "given")
    for figure in ("brier", "skill", "calibration_error", "top_suspect", "lead"):
        low, high = scored["intervals"][figure]
        assert low <= scored[figure] <= high <= 1


def test_records_are_scored_with_a_warning_or_cross_validated(moonhollow, human_games, tmp_path):
    few = tmp_path / "few.jsonl"
    few.write_bytes(b"\n".join((human_games / "makto-guard9.jsonl").read_bytes().splitlines()[:6]))
    assert "in-sample" in moonhollow("calibrate", "--records", few).out
    assert "Cross-validated" in moonhollow("calibrate", "--records", few, "--folds", 2).out
    assert moonhollow("calibrate", "--records", few, "--folds", 7).status == 2


@pytest.mark.parametrize("flags", [(), ("--games", 1, "--records", "x"), ("--records", "absent")])
def test_fit_needs_one_usable_source(moonhollow, flags, tmp_path):
    outcome = moonhollow("fit", "--out", tmp_path / "out.json", *flags)
    assert (outcome.status, len(outcome.err.splitlines())) == (2, 1)
    assert not (tmp_path / "out.json").exists()


def test_fit_finds_a_bad_path_before_it_plays(moonhollow, monkeypatch):
    monkeypatch.setattr("moonhollow.cli.tells.self_play", lambda *_: pytest.fail("it played"))
    outcome = moonhollow("fit", "--games", 5, "--out", "no/such/folder/tells.json")
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
