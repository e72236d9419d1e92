import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from moonhollow.records.match_file import read_match
from moonhollow.rules.answers import Answer
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.speech import Speech

RANDOM = ("--village", "random", "--wolves", "random")


class Hacker:
    def __init__(self, seating):
        pass

    def decide(self, turn):
        return Answer(Speech("\x1b[2Jhello\x07") if turn.ask.takes_speech else "nonsense")


class Chatty:
    def __init__(self, seating):
        print("sitting down")

    def decide(self, turn):
        print("thinking")
        return Answer(turn.ask.harmless)


def test_the_same_seed_prints_the_same_text_in_any_process():
    def simulate(hash_seed):
        command = [sys.executable, "-m", "moonhollow", "simulate", "--seed", "9", "--lang", "zh"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONIOENCODING": "ascii"}
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    assert "第 1 夜".encode() in simulate("1") == simulate("2")


@pytest.mark.parametrize("board", [*BOARDS, "Werewolf=2，seer=２, villager=3"])
def test_simulate_reports_a_match_on_every_board(board, moonhollow):
    result = moonhollow("simulate", "--board", board, "--seed", 1, "--bidding", "--json").json
    assert result["winner"] in ("village", "wolves", "draw", "lovers", "jester")
    assert result["days"] >= 1
    assert result["fallbacks"] == 0


def test_a_player_is_kept_in_one_spelling_however_it_was_typed(moonhollow):
    sides = ("--village", " ＢＯＴ＠０", "--wolves", "Random")
    assert moonhollow("simulate", "--players", 6, *sides, "--transcript", "a.jsonl").status == 0
    occupants = read_match(Path("a.jsonl")).header.occupants
    assert {occupant.player for occupant in occupants} == {"bot@0", "random"}


def test_a_view_shows_only_what_it_may(moonhollow):
    def text(view):
        return moonhollow("simulate", "--seed", 2, "--view", view).out

    assert "The pack:" in text("god")
    assert "  ~ " not in text("public")
    assert text("3").count(" is a ") + text("3").count(" is the ") >= 1
    assert text("３") == text("3") != text("public")


def test_replay_shows_and_verifies_what_simulate_saved(moonhollow, tmp_path):
    path = tmp_path / "对局.JSONL"
    path.touch()
    played = moonhollow("simulate", "--seed", 2, "--lang", "zh", "--transcript", path)
    assert moonhollow("replay", path).out == played.out
    assert moonhollow("replay", path, "--verify", "--json").json["verified"]

    lines = path.read_text("utf-8").replace('"day": 1', '"day": 3')
    path.write_text(lines, "utf-8")
    failed = moonhollow("replay", path, "--verify", "--lang", "en")
    assert (failed.status, failed.err[:6]) == (1, "Event ")


def test_a_cut_off_file_is_shown_up_to_the_cut(moonhollow, tmp_path):
    path = tmp_path / "m.jsonl"
    whole = moonhollow("simulate", "--seed", 2, "--transcript", path).out
    data = path.read_bytes()
    path.write_bytes(data[: data.index(b"\n", len(data) // 2) - 3])
    cut = moonhollow("replay", path, "--verify")
    assert (cut.status, "cut off" in cut.err) == (0, True)
    assert whole.startswith(cut.out.partition("Verified")[0])


def test_transcripts_in_json_and_markdown(moonhollow, tmp_path):
    result = moonhollow("simulate", "--seed", 2, "--json", "--transcript", tmp_path / "a.json").json
    moonhollow("simulate", "--seed", 2, "--transcript", tmp_path / "a.md")
    document = json.loads((tmp_path / "a.json").read_bytes())
    assert (document["version"], document["events"][-1]["winner"]) == (1, result["winner"])
    assert "## Night 1" in (tmp_path / "a.md").read_text("utf-8")


def test_ones_own_player_cannot_drive_the_terminal_or_stop_the_match(moonhollow):
    arguments = ("simulate", "--seed", 1, "--wolves", f"{__name__}:Hacker")
    assert "[2Jhello\n" in moonhollow(*arguments).out
    assert "\x1b" not in moonhollow(*arguments).out
    assert moonhollow(*arguments, "--json").json["fallbacks"] > 0


def test_what_ones_own_player_prints_stays_out_of_the_json(moonhollow):
    outcome = moonhollow("simulate", "--seed", 1, "--wolves", f"{__name__}:Chatty", "--json")
    assert json.loads(outcome.out)["seed"] == 1
    assert {"sitting down", "thinking"} == set(outcome.err.splitlines())


def test_import_plays_every_human_game_into_the_library(moonhollow, human_games, home):
    results = []
    for path in sorted(human_games.glob("*.jsonl")):
        outcome = moonhollow("import", path, "--json")
        recorded = [json.loads(line) for line in path.read_bytes().splitlines()]
        assert outcome.status == 0
        assert [(r["id"], r["ok"], r["winner"]) for r in outcome.json_lines] == [
            (game["id"], True, game["winner"]) for game in recorded
        ]
        results += outcome.json_lines
    assert len(list((home / "matches").glob("*.jsonl"))) == len(results) == 199
    assert moonhollow("replay", home / "matches" / results[0]["file"], "--verify").status == 0


def test_a_record_reads_the_same_however_it_was_typed(moonhollow, tmp_path):
    clean = json.dumps(party_record())
    typed = clean.replace('"night"', '" Night"').replace('"seer"', '"ＳＥＥＲ"')
    typed = typed.replace('"kill": 6', '"kill": "６"').replace('"3": 1', '"３": 1')
    path = tmp_path / "records.jsonl"
    path.write_bytes(f"\ufeff{clean}\r\n\r\n{typed}".encode())
    first, second = moonhollow("import", path, "--json").json_lines
    assert first == second
    assert first["ok"]


@pytest.mark.parametrize(("typed", "field"), [('"kil": 6', "kil"), ('"kill": true', "kill")])
def test_a_slip_in_a_night_is_not_read_as_another_move(typed, field, moonhollow, tmp_path):
    path = tmp_path / "records.jsonl"
    path.write_text(json.dumps(party_record()).replace('"kill": 6', typed))
    error = moonhollow("import", path, "--json").json["error"]
    assert f"field events.0.night.{field}:" in error or f'night: There is no key "{field}"' in error


def party_record():
    roles = ["werewolf", "werewolf", "seer", "doctor", "villager", "villager"]
    night, dawn = {"type": "night", "day": 1}, {"type": "dawn", "day": 1}
    votes = {"1": 3, "2": 3, "3": 1, "4": 3, "5": 3}
    ballot = {"type": "ballot", "day": 1, "round": 1, "votes": votes, "exiled": 3}
    return {
        "id": "good",
        "board": "party6",
        "roles": dict(enumerate(roles, 1)),
        "events": [night | {"kill": 6}, dawn | {"dead": [6]}, ballot],
        "winner": "wolves",
    }


def test_one_bad_record_does_not_stop_the_rest(moonhollow, tmp_path):
    good, bad = party_record(), party_record() | {"id": "bad"}
    bad["events"][1]["dead"] = [5]
    path = tmp_path / "records.jsonl"
    path.write_text("\n".join([json.dumps(bad), "{oops", json.dumps(good)]))
    outcome = moonhollow("import", path, "--json")
    assert outcome.status == 1
    assert [(r["id"], r["ok"]) for r in outcome.json_lines] == [
        ("bad", False),
        (None, False),
        ("good", True),
    ]
    assert outcome.json_lines[0]["error"].startswith("event 2 (dawn, day 1)")


@pytest.mark.parametrize(
    "arguments",
    [
        "simulate --board nope",
        "simulate --board werewolf=5,villager=0",
        "simulate --board classic9 --players 9",
        "simulate --players 13",
        "simulate --view 10",
        "simulate --seed x",
        "simulate --lang fr",
        "simulate --rule sherif=no",
        "simulate --rule talk_rounds=4",
        "simulate --village nobody",
        "simulate --village person",
        "play --wolves Person",
        "simulate --village no.such:module",
        "simulate --village os:getcwd",
        "simulate --village builtins:repr",
        "simulate --transcript a.txt",
        "simulate --transcript no/such/folder/a.md",
        "replay missing.jsonl",
        "replay .",
        "replay notes.txt",
        "import missing.jsonl",
        "import notes.txt",
        "frobnicate",
    ],
)
def test_a_mistake_gets_one_line_and_status_2(arguments, moonhollow):
    Path("notes.txt").write_bytes(b"Buy milk.\n")
    outcome = moonhollow(*arguments.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
