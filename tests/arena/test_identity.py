"""A resumed or reused run is about one set of players."""

from pathlib import Path

import pytest

from moonhollow.arena.matches import Contest
from moonhollow.arena.runs import Run, RunProgress, play_batches
from moonhollow.records.settings import Settings, load_settings, save_settings
from moonhollow.rules.boards import party_board
from moonhollow.text.errors import InputError
from moonhollow.workers import Pool
from tests.arena.service import answer, profiles
from tests.providers.loopback import Loopback

FILES = {
    "mine/__init__.py": "",
    "mine/player.py": """
import helper
from moonhollow import Answer

class Player:
    def __init__(self, seating):
        self.weights = open("weights.txt").read()

    def decide(self, turn):
        from .late import choose
        return Answer(choose(turn.ask))
""",
    "mine/late.py": "from deep import choose",
    "deep.py": "def choose(ask): return ask.harmless",
    "helper.py": "",
    "weights.txt": "1",
    "unrelated.py": "",
}


def run_of(player):
    return Run(Contest(party_board(6), "random", player), 2).checked(load_settings())


def play(run, tmp_path):
    return play_batches(RunProgress(run), Pool(), tmp_path, lambda: False)


def edit(name):
    with Path(name).open("a") as file:
        file.write("\n# changed")


def test_an_edit_to_anything_that_my_player_loads_is_another_run(tmp_path):
    Path("mine").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text)
    first = run = run_of("mine.player:Player")
    assert list(play(run, tmp_path))[-1].is_finished
    for name in ("unrelated.py", "helper.py", "deep.py", "weights.txt"):
        edit(name)
        before, run = run, run_of("mine.player:Player")
        assert (run.fingerprint == before.fingerprint) == (name == "unrelated.py"), name
    with pytest.raises(InputError, match="has changed"):
        next(play(first, tmp_path))


def test_weights_that_are_saved_during_a_run_stop_it(tmp_path):
    Path("weights.txt").write_text("1")
    Path("learner.py").write_text("""
from pathlib import Path
from moonhollow import Answer

class Player:
    def __init__(self, seating):
        self.weights = Path("weights.txt").read_text()

    def decide(self, turn):
        Path("weights.txt").write_text("1, 2")
        return Answer(turn.ask.harmless)
""")
    with pytest.raises(InputError, match="has changed"):
        list(play(run_of("learner:Player"), tmp_path))


@pytest.fixture
def sharp():
    with Loopback(then=answer) as server:
        yield profiles(server)[0]


def test_only_what_changes_a_models_play_makes_another_run(sharp):
    def fingerprint(**changes):
        save_settings(Settings(profiles=(sharp.changed(**changes),)))
        return run_of("llm@Sharp").fingerprint

    assert fingerprint() == fingerprint(parallel=3)
    assert len({fingerprint(), fingerprint(thinking=True), fingerprint(belief_read=False)}) == 3


def test_a_profile_that_is_edited_during_a_run_stops_it(sharp, tmp_path):
    save_settings(Settings(profiles=(sharp,)))
    steps = play(run_of("llm@Sharp"), tmp_path)
    next(steps)
    save_settings(Settings(profiles=(sharp.changed(belief_read=False),)))
    with pytest.raises(InputError, match="has changed"):
        next(steps)
