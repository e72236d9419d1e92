import os
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from moonhollow.arena import run_file
from moonhollow.arena.matches import Contest
from moonhollow.arena.run_file import RunFile
from moonhollow.arena.runs import Run, RunProgress
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import Settings
from moonhollow.rules.boards import party_board
from moonhollow.rules.events import Spoke
from moonhollow.text.errors import InputError
from moonhollow.workers import Pool
from tests.arena.playing import ALONE, RANDOM, SMALL, report_of, results

RUN = Run(Contest(party_board(6), "random", "bot"), 45)


@pytest.fixture
def interrupted(moonhollow, monkeypatch):
    """Runs a command, and presses Ctrl+C as its first batch ends."""

    def first_step_only(*given):
        yield next(play_batches(*given))
        raise KeyboardInterrupt

    def interrupted(*flags):
        with monkeypatch.context() as patch:
            patch.setattr(run_file, "play_batches", first_step_only)
            assert moonhollow(*flags).status == 130

    play_batches = run_file.play_batches
    return interrupted


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_stops_the_workers_and_says_that_the_run_is_saved(home):
    flags = ["arena", "--games", "10000000", *RANDOM, "--workers", "2"]
    command = [sys.executable, "-m", "moonhollow", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            while not list(home.glob("arena/*.json")) and process.poll() is None:
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            # The pipe closes only once every worker has gone.
            _, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert process.returncode == 130
    assert err.decode() == "Stopped and saved. The same command carries on from here.\n"
    (path,) = home.glob("arena/*")
    assert RunFile(home, path.stem).read().tally.games >= 500


@pytest.mark.parametrize(
    ("command", "done"),
    [
        (("arena", "--village", "random", "--games", 30), "20 of 30"),
        (("leaderboard", "bot", "random", "--games", 12), "20 of 24"),
    ],
)
def test_a_run_carries_on_to_the_same_results(command, done, moonhollow, interrupted, home):
    flags = (*command, *SMALL, *ALONE, "--json")
    interrupted(*flags)
    resumed = moonhollow(*flags)
    assert f"Carrying on from {done} matches" in resumed.err
    assert not list(home.glob("arena/*"))
    assert results(resumed) == results(moonhollow(*flags))


def test_a_saved_run_is_not_taken_up_by_another_nor_trusted_when_damaged(
    moonhollow, interrupted, home
):
    flags = ("arena", "--games", 5, *RANDOM, "--json")
    interrupted(*flags)
    for other in (("--seed", 1), ("--rule", "sheriff=false"), ("--seat", "1=bot")):
        assert moonhollow(*flags, *other).err == ""
    (path,) = home.glob("arena/*")
    path.write_bytes(path.read_bytes()[:-20])
    refused = moonhollow(*flags)
    assert (refused.status, path.name in refused.err) == (2, True)
    assert results(moonhollow(*flags, "--fresh"))["games"] == 5


def test_a_run_never_carries_on_with_another_versions_bots(home):
    run = RUN.checked(Settings())
    earlier = replace(run, release="0.0.1")
    assert RunFile.of(earlier, home) != RunFile.of(run, home)
    with pytest.raises(InputError, match="cannot carry on"):
        RunFile.of(earlier, home).play(RunProgress(earlier), Pool(), pytest.fail)


def test_a_run_is_saved_as_it_goes(home, monkeypatch):
    monkeypatch.setattr(run_file, "SAVE_SECONDS", 0)
    file, on_disk = RunFile.of(RUN, home), []
    last = file.play(RunProgress(RUN), Pool(), lambda _: on_disk.append(file.read()))
    assert [each and each.tally.games for each in on_disk] == [None, 20, 40]
    assert file.read() == last


def test_any_match_plays_again_with_its_speeches_unless_it_has_changed(home):
    progress = report_of(replace(RUN, deals=6).checked(Settings())).progress
    file = RunFile.of(RUN, home)
    for match in range(6):
        record = read_match(file.replay(progress, match))
        assert (record.result.winner, record.result.day) == progress.tally.outcome(match)
        assert any(isinstance(event, Spoke) and event.speech.text for event in record.events)
    for other in (
        replace(progress, tally=replace(progress.tally, listed_days=(99,))),
        replace(progress, run=replace(progress.run, release="0.0.1")),
    ):
        with pytest.raises(InputError, match="no longer plays out"):
            file.replay(other, 0)
