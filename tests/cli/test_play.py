import io
import json
import sys
from collections import Counter

import pytest

from moonhollow.analysis.review import Effort
from moonhollow.cli import learning
from moonhollow.learning.after_match import MatchFindings
from moonhollow.records.entries import Advised, Answered
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import Settings, save_settings
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Words
from tests.analysis.matches import last_vote, with_person

SEER = ("play", "--seed", 5, "--seat", 1, "--role", "seer")


@pytest.fixture(autouse=True)
def brief_review(monkeypatch):
    monkeypatch.setattr(learning, "QUICK", Effort(decisions=1, rounds=1, hindsight_rounds=1))


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines) + "\n"))


def my_moves(home):
    (path,) = home.glob("matches/**/*.jsonl")
    return [e.move for e in read_match(path).entries if isinstance(e, Answered) and e.seat == 1]


@pytest.mark.parametrize("role", [Role.WEREWOLF, Role.WITCH, Role.HUNTER])
def test_a_whole_match_is_played_and_shows_no_other_seats_secret(moonhollow, typing, home, role):
    typing(*[""] * 200)
    result = moonhollow("play", "--seed", 2, "--seat", 1, "--role", role, "--wolves", "mock")
    (path,) = home.glob("matches/*.jsonl")
    record = read_match(path)
    assert (result.status, record.fallbacks) == (0, 0)
    assert record.result
    motives = [e.motive for e in record.entries if isinstance(e, Answered) and e.motive]
    assert motives
    assert not any(motive in result.out for motive in motives)


@pytest.mark.parametrize(("flag", "days"), [("--copilot", [1]), ("--no-copilot", [])])
def test_the_copilots_advice_is_noted_for_the_rating(moonhollow, typing, home, flag, days):
    typing("quit")
    moonhollow(*SEER, flag)
    (path,) = home.glob("matches/**/*.jsonl")
    assert [each.day for each in read_match(path).entries if isinstance(each, Advised)] == days


@pytest.mark.parametrize("typed", ["3", " ３ ", "Player 3", "3号", "\ufeff3\r"])
def test_a_seat_is_understood_however_it_is_typed(moonhollow, typing, home, typed):
    typing(typed, "QUIT")
    assert moonhollow(*SEER).status == 0
    assert my_moves(home) == [3]


def test_a_wrong_answer_is_explained_and_asked_again(moonhollow, typing, home):
    typing("1", "99", "2 or 3", "run", "?", "4")
    result = moonhollow(*SEER, "--no-copilot")
    assert my_moves(home) == [4]
    assert result.out.count("2 / 3 / 4") == 5
    assert "%" in result.out


def test_a_speech_is_heard_before_it_is_said_and_the_match_can_be_continued(
    moonhollow, typing, home
):
    typing("3", "run")
    assert "--continue" in moonhollow(*SEER).err
    typing("I am the witch", "I am the seer, 3 is good", "", "yes")
    result = moonhollow("play", "--continue")
    assert "will hear: [I am the Witch]" in result.out
    assert "Go ahead?" in result.out  # Seat 3 was really a wolf.
    assert my_moves(home)[2].text == "I am the seer, 3 is good"
    assert my_moves(home)[2].stances[0].role is Role.SEER


def test_mistakes_start_no_match(moonhollow, home):
    for mistake in (["--continue"], ["--seat", 10], ["--role", "guard"], ["--wolves", "nobody"]):
        assert moonhollow("play", *mistake).status == 2
    assert not list(home.rglob("*.jsonl"))


def test_the_level_is_the_one_last_chosen_unless_it_is_given(moonhollow, typing, home):
    save_settings(Settings(level="novice"))
    for options, level in (((), "novice"), (("--level", "Master"), "master")):
        typing("quit")
        assert moonhollow(*SEER, *options).status == 0
        (path,) = home.glob("matches/unfinished/*.jsonl")
        assert read_match(path).header.levels == (level,)
        assert moonhollow("replay", path, "--analyse").status != 0
        path.unlink()


def test_a_replay_gives_the_studios_analysis_on_request(moonhollow, home):
    path = Library(home).add(with_person(last_vote(6), 3))
    assert "Better was" not in moonhollow("replay", path).out
    told = moonhollow("replay", path, "--analyse", "--json").json["analysis"]
    assert "Your votes that fell on a wolf: 1 of 3." in told
    assert "Better was voting against seat 1" in told[-1]


@pytest.mark.parametrize(
    ("board", "role", "typed", "move"),
    [
        ("lovers10", "cupid", "3 and ５", (3, 5)),
        ("dream12", "dreamweaver", "梦3号", 3),
        ("gargoyle12", "gargoyle", "look at 3", 3),
    ],
)
def test_the_rarer_powers_are_typed_in_plain_words(
    moonhollow, typing, home, board, role, typed, move
):
    typing(typed, "quit")
    assert moonhollow("play", "--board", board, "--seat", 1, "--role", role).status == 0
    assert my_moves(home) == [move]


@pytest.mark.parametrize("lines", [["Duel", "2"], ["duel 2"], ["决斗2号"], ["duel", "", "no", "2"]])
def test_a_knight_on_a_board_from_a_file_duels_in_place_of_a_speech(
    moonhollow, typing, home, tmp_path, lines
):
    deck = {"werewolf": 1, "knight": 1, "villager": 4}
    rules = {"sheriff": False, "peaceful_first_night": True}
    (board := tmp_path / "Ours.JSON").write_text(
        json.dumps({"name": "Ours", "roles": deck, "rules": rules})
    )
    typing(*lines, "quit")
    flags = "--board", board, "--seed", 1, "--village", "random", "--wolves", "random"
    assert "calls for a duel" in moonhollow("play", *flags, "--seat", 1, "--role", "knight").out
    assert my_moves(home)[:2] == ["duel", 2]


@pytest.mark.parametrize("role", list(Role))
def test_every_role_can_be_played_to_the_end(moonhollow, typing, home, role, monkeypatch):
    monkeypatch.setattr(learning, "after_match", lambda *_, **__: MatchFindings())
    deck = Counter({Role.WEREWOLF: 2, Role.VILLAGER: 4}) + Counter([role])
    board = ",".join(f"{card}={count}" for card, count in deck.items())
    typing(*["2", "2 and 3", "", "", ""] * 300)
    flags = "--board", board, "--seed", 3, "--seat", 1, "--role", role, "--no-copilot"
    result = moonhollow("play", *flags)
    (path,) = home.glob("matches/*.jsonl")
    record = read_match(path)
    assert (result.status, record.fallbacks, record.result.roles[0]) == (0, 0, role)
    assert Words()(f"roles.{role}.name") in result.out
