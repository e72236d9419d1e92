"""Against a real Dask scheduler and worker process, on loopback."""

import socket
import sys
import time
from contextlib import nullcontext
from functools import partial
from importlib.metadata import version

import pytest

from moonhollow.arena import cluster as clusters
from moonhollow.arena.cluster import cluster_pool
from moonhollow.cli import runs
from moonhollow.text.catalogue import Words
from moonhollow.workers import WorkerError, results_of
from tests.arena.playing import ALONE, RANDOM, SMALL, results

distributed = pytest.importorskip("distributed")


def local_cluster(workers, **options):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address="127.0.0.1:0",
        **options,
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(1) as cluster:
        yield cluster


@pytest.fixture
def on_cluster(cluster, moonhollow):
    """Runs a command there, and sees that the cluster did the work."""

    def on_cluster(*flags):
        before = cluster.scheduler.n_tasks
        outcome = moonhollow(*flags, "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > before, outcome.err
        return outcome

    return on_cluster


def test_a_cluster_gives_the_same_results(moonhollow, on_cluster):
    flags = ("arena", "--wolves", "random", "--games", 25, *SMALL, "--json")
    assert results(on_cluster(*flags)) == results(moonhollow(*flags, *ALONE))


def test_ones_own_player_plays_on_a_cluster(on_cluster):
    flags = ("leaderboard", "tests.arena.own_players:Meek", "random", "--games", 2, *SMALL)
    result = results(on_cluster(*flags, "--json"))
    assert (result["games"], result["fallbacks"]) == (4, 0)


def test_a_cluster_trains_the_same_store(moonhollow, on_cluster, monkeypatch, tmp_path):
    def train(run, name, *more):
        monkeypatch.setenv("MOONHOLLOW_HOME", str(tmp_path / name))
        result = run("evolve", "--games", 60, *SMALL, "--json", *more).json
        return result, {path.name: path.read_text() for path in (tmp_path / name).rglob("*.json")}

    result, files = train(on_cluster, "there")
    assert result["games"] > 0
    assert files
    assert (result, files) == train(moonhollow, "here", *ALONE)


def test_a_run_whose_cluster_is_lost_carries_on_without_it(moonhollow, monkeypatch):
    flags = ("arena", "--games", 30, *SMALL, *RANDOM, "--json")
    monkeypatch.setattr(runs.Run, "batch", 2)
    with local_cluster(1, processes=False) as doomed, monkeypatch.context() as patch:
        patch.setattr(runs, "progress_bar", lambda *_: nullcontext(lambda _: doomed.close()))
        lost = moonhollow(*flags, "--scheduler", doomed.scheduler_address)
    assert (lost.status, "stopped answering" in lost.err) == (1, True)
    resumed = moonhollow(*flags, *ALONE)
    assert "Carrying on" in resumed.err
    assert results(resumed) == results(moonhollow(*flags, *ALONE))


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_more_is_handed_out_as_workers_join():
    with (
        local_cluster(1, processes=False) as growing,
        cluster_pool(growing.scheduler_address) as pool,
    ):
        assert pool.size() == 2
        handed = []
        tasks = (handed.append(number) or partial(abs, -number) for number in range(9))
        answers = results_of(tasks, pool.executor, lambda: False, ahead=pool.size)
        assert (next(answers), len(handed)) == (0, 2)
        growing.scale(3)
        soon(lambda: pool.size() == 6)
        assert (next(answers), len(handed)) == (1, 7)
        assert list(answers) == list(range(2, 9))


def test_a_worker_that_joins_later_with_another_version_plays_nothing(tmp_path):
    facts = tmp_path / "moonhollow-0.0.1.dist-info" / "METADATA"
    facts.parent.mkdir()
    facts.write_text("Name: moonhollow\nVersion: 0.0.1\n")
    with local_cluster(1) as changing, cluster_pool(changing.scheduler_address) as pool:
        assert pool.executor.submit(abs, -1).result() == 1
        (first,) = changing.scheduler.workers
        changing.scale(2)
        with distributed.Client(changing, set_as_default=False) as client:
            client.wait_for_workers(2)
            (late,) = changing.scheduler.workers.keys() - {first}
            client.run(lambda: sys.path.insert(0, str(tmp_path)), workers=[late])
            client.retire_workers([first], close_workers=False)
        with pytest.raises(WorkerError) as refusal:
            pool.executor.submit((tmp_path / "played").touch).result()
    assert f"{late} needs Moonhollow {version('moonhollow')}" in refusal.value.message(Words())
    assert not (tmp_path / "played").exists()


def test_a_cluster_that_cannot_be_used_gets_one_line(moonhollow, monkeypatch):
    def refusal(address):
        outcome = moonhollow("arena", "--scheduler", address)
        assert (outcome.out, outcome.err.count("\n")) == ("", 1)
        return outcome.status, outcome.err

    with local_cluster(0) as empty:
        monkeypatch.setattr(clusters, "CONNECT_SECONDS", 1)
        address = empty.scheduler_address
        assert refusal(address) == (1, f"The cluster at {address} has no workers.\n")
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert refusal(address) == (1, f"Cannot connect to a Dask scheduler at {address}.\n")
    assert refusal("tcp://127.0.0.1:port")[0] == 2
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert refusal(address) == (2, '--scheduler needs Dask: pip install "moonhollow[cluster]"\n')
