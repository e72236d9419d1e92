import json
from datetime import date

import pytest


@pytest.mark.parametrize(("seed", "language"), [(0, "en"), (-7, "zh"), (10**30, "en")])
def test_its_position_is_one_that_advise_reads(moonhollow, tmp_path, seed, language):
    puzzle = moonhollow("puzzle", "--seed", seed, "--lang", language, "--json").json
    assert all(isinstance(line, str) and line for line in (*puzzle["given"], *puzzle["steps"]))
    assert len(puzzle["proof"]) == len(puzzle["steps"])
    (tmp_path / "position.json").write_text(json.dumps(puzzle["position"]))
    advice = moonhollow("advise", tmp_path / "position.json", "--json").json
    assert advice["conflicts"] == []
    chances = advice["wolf"] | advice["dead"]
    assert all(chances[str(seat)] > 0 for seat in puzzle["wolves"])


def test_the_answer_is_printed_only_when_asked_for(moonhollow):
    plain, again, solved = (
        moonhollow("puzzle", "--seed", 2, *flag) for flag in ((), (), ["--solution"])
    )
    steps = moonhollow("puzzle", "--seed", 2, "--json").json["steps"]
    assert plain == again
    assert all(step in solved.out and step not in plain.out for step in steps)
    assert ("The wolves are" in plain.out, "The wolves are" in solved.out) == (False, True)


def test_with_no_seed_it_is_todays(moonhollow):
    before, printed = date.today(), moonhollow("puzzle")
    assert printed in (moonhollow("puzzle", "--date", day) for day in {before, date.today()})


def test_a_grade_can_be_asked_for(moonhollow):
    assert moonhollow("puzzle", "--seed", 0, "--grade", 1, "--json").json["grade"] == 1


@pytest.mark.parametrize(
    "flags",
    [
        "--seed x",
        "--seed 1 --grade 6",
        "--grade 2",
        "--date 2027-02-30",
        "--seed 0 --date 2027-01-01",
    ],
)
def test_a_mistake_gets_one_line(moonhollow, flags):
    outcome = moonhollow("puzzle", *flags.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
