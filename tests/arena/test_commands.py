import csv
from pathlib import Path

import pytest

from moonhollow import workers
from moonhollow.cli import runs
from tests.arena.playing import ALONE, RANDOM, SMALL, results

MEASURES = {"win_rate", "survival", "vote_accuracy", "fallbacks", "calls", "tokens", "cost"}


def test_results_depend_on_the_seed_and_not_on_the_workers(moonhollow):
    def arena(*more):
        players = ("--village", "random", "--wolves", "bot")
        return results(moonhollow("arena", "--games", 45, *SMALL, *players, "--json", *more))

    alone = arena(*ALONE)
    assert alone["village_wins"] + alone["wolf_wins"] + alone["draws"] == alone["games"] == 45
    assert alone == arena("--workers", 2)
    assert alone["roles"] != arena(*ALONE, "--seed", 1)["roles"]


def test_every_core_is_used_unless_there_is_too_little_to_share(moonhollow, monkeypatch):
    hired = []
    monkeypatch.setattr(runs, "cores", lambda: 2)
    monkeypatch.setattr(
        runs, "open_pool", lambda count: hired.append(count) or workers.open_pool(1)
    )
    for games in (1001, 10):
        assert moonhollow("arena", "--games", games, *SMALL, *RANDOM).status == 0
    assert hired == [2, 1]


def test_any_players_may_be_mixed_and_every_figure_has_an_interval(moonhollow):
    players = ("--village", " Bot@0", "--wolves", "RANDOM", "--seat", "３＝mock")
    result = results(moonhollow("arena", "--games", 3, *SMALL, *players, *ALONE, "--json"))
    assert (result["village"], result["wolves"]) == ("bot@0", "random")
    assert result["seats"] == {"3": "mock"}
    assert set(result["sides"]) == {"village", "wolves"}
    assert set(result["roles"]) == {"werewolf", "seer", "doctor", "villager"}
    groups = [*result["sides"].values(), *result["roles"].values(), *result["players"].values()]
    assert all(set(group) >= MEASURES for group in groups)
    figures = [result["days"], *(group[m] for group in groups for m in MEASURES if group[m])]
    assert all(f["low"] <= f["value"] <= f["high"] for f in figures if f["matches"] > 1)
    tokens = {player: each["tokens"]["value"] for player, each in result["players"].items()}
    assert tokens["mock"] > tokens["bot@0"] == tokens["random"] == 0


def test_a_leaderboard_is_printed_and_exported_alike(moonhollow):
    flags = ("leaderboard", "random", "bot", "--games", 4, *SMALL, *ALONE)
    result = results(moonhollow(*flags, "--json", "--csv", "a.csv", "--markdown", "a.md"))
    assert (result["games"], result["deals"], list(result["ratings"])) == (8, 4, ["bot", "random"])
    rating, score = result["ratings"]["bot"], result["head_to_head"]["bot"]["random"]
    assert score["value"] + result["head_to_head"]["random"]["bot"]["value"] == 1

    rows = list(csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines()))
    first = {key: rows[0][key] for key in ("measure", "player", "low")}
    assert first == {"measure": "rating", "player": "bot", "low": str(rating["low"])}
    told = "{value:.0f} ({low:.0f}–{high:.0f})".format(**rating)
    assert told in Path("a.md").read_text("utf-8")
    printed = moonhollow(*flags, "--lang", "zh").out
    assert told in printed
    assert "等级分" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("arena --games 0", "--games"),
        ("arena --wolves nobody", "nobody"),
        ("arena --wolves bot@7", "7"),
        ("arena --wolves llm@absent", "profile"),
        ("arena --seat 10=bot", "9"),
        ("arena --seat bot", "SEAT=PLAYER"),
        ("arena --seat 1=bot --seat 1=random", "once"),
        ("arena --move-seconds nan", "--move-seconds"),
        ("arena --games 9999999 --csv missing/a.csv", "a.csv"),
        ("arena --workers 2 --scheduler nonsense", "not both"),
        ("leaderboard bot", "different players"),
        ("leaderboard bot BOT", "different players"),
    ],
)
def test_a_mistake_gets_one_line_before_anything_is_played(arguments, cause, moonhollow):
    outcome = moonhollow(*arguments.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
