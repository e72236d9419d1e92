"""Arena runs as release 0.1.0 saved them, beside the JSON that it exported for each."""

import json
from pathlib import Path

import pytest

from moonhollow.arena.exports import as_json
from moonhollow.arena.plugins import PlayerFault
from moonhollow.arena.report import ArenaReport
from moonhollow.arena.run_file import RunFile
from moonhollow.rules.boards import HOUSE_SWITCHES
from moonhollow.text.errors import InputError
from moonhollow.workers import Pool

HERE = Path(__file__).parent
LEADERBOARD, WITH_A_PLUGIN = "window", "3cfaf1a43fb7ba6a-12"


@pytest.mark.parametrize("name", [LEADERBOARD, WITH_A_PLUGIN])
def test_a_released_run_shows_the_figures_that_it_showed(name, home):
    progress = RunFile(HERE / "v1", name).read()
    then = json.loads((HERE / f"v1-arena-results/{name}.json").read_bytes())
    now = json.loads(json.dumps(as_json(ArenaReport(progress))))
    assert {now["board"]["rules"].pop(new) for new in ("open_floor", *HOUSE_SWITCHES)} == {False}
    assert {key: now[key] for key in then} == then
    RunFile(home, name).write(progress)
    assert RunFile(home, name).read() == progress


def test_its_matches_and_faults_are_still_listed():
    tally = RunFile(HERE / "v1", WITH_A_PLUGIN).read().tally
    assert [tally.outcome(n) for n in (0, 1, 4)] == [("wolves", 3), ("wolves", 4), ("village", 2)]
    assert tally.faults == {"mine:Raises": PlayerFault("raised", "KeyError: 'no idea'")}


def test_it_does_not_carry_on_with_todays_bots(home):
    progress = RunFile(HERE / "v1", LEADERBOARD).read()
    with pytest.raises(InputError, match="cannot carry on"):
        RunFile(home, LEADERBOARD).play(progress, Pool(), pytest.fail)
